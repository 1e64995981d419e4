// The ways of choosing among k tries, against a walk through every set of k.

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { percent } from "../../web/ui/text/numbers.ts";
import { passAtK, WAYS } from "../../web/workspace/tries/choosing.ts";

const setsOf = (items, k) =>
  k === 0
    ? [[]]
    : items.flatMap((item, i) => setsOf(items.slice(i + 1), k - 1).map((set) => [item, ...set]));

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const shareRight = (tries) => mean(tries.map(({ isRight }) => Number(isRight)));
const best = (items, of) => items.filter((item) => of(item) === Math.max(...items.map(of)));

const IN_ONE_SET = {
  anyOne: shareRight,
  majority(set) {
    const answers = Object.values(Object.groupBy(set, ({ answer }) => answer));
    return mean(best(answers, ({ length }) => length).map(shareRight));
  },
  likeliest: (set) => shareRight(best(set, ({ logProbability }) => logProbability)),
  passAtK: (set) => Number(set.some(({ isRight }) => isRight)),
};

test.each(Object.keys(IN_ONE_SET))("%s is the mean over every set of k", (way) => {
  const candidate = fc.record({
    answer: fc.constantFrom("", "a", "b", "c", "d"),
    isRight: fc.boolean(),
    logProbability: fc.integer({ min: -4, max: 0 }),
  });
  const tries = fc.array(candidate, { minLength: 1, maxLength: 10, size: "max" });
  fc.assert(
    fc.property(tries, (all) => {
      for (let k = 1; k <= all.length; k++)
        expect(WAYS[way](all, k)).toBeCloseTo(mean(setsOf(all, k).map(IN_ONE_SET[way])), 12);
    }),
    { numRuns: 60 },
  );
});

const choose = (n, k) => (k === 0 ? 1n : (choose(n, k - 1) * BigInt(n - k + 1)) / BigInt(k));
const ratio = (a, b) => Number((a * 10n ** 18n) / b) / 1e18;

/** The first `right` are right, agree, and are the likeliest. */
const twoAnswers = (right, n) =>
  Array.from({ length: n }, (_, i) => ({
    answer: String(i < right),
    isRight: i < right,
    logProbability: -i,
  }));

test("at the limits, the figures are those of whole-number arithmetic", () => {
  for (const c of [0, 1, 7, 40]) {
    const expected = 1 - ratio(choose(1000 - c, 100), choose(1000, 100));
    expect(passAtK(1000, c, 100)).toBeCloseTo(expected, 12);
    expect(WAYS.likeliest(twoAnswers(c, 1000), 100)).toBeCloseTo(expected, 12);
  }
  let won = 0n;
  for (let votes = 50; votes <= 99; votes++) won += choose(520, votes) * choose(480, 99 - votes);
  expect(WAYS.majority(twoAnswers(520, 1000), 99)).toBeCloseTo(ratio(won, choose(1000, 99)), 12);
});

test.each([
  ["passAtK", 900, ">99.9%"],
  ["passAtK", 901, "100%"],
  ["likeliest", 900, ">99.9%"],
  ["likeliest", 901, "100%"],
  ["majority", 950, ">99.9%"],
  ["majority", 951, "100%"],
])("%s among 100, with %i of 1,000 right, reads %s", (way, right, text) => {
  expect(percent(WAYS[way](twoAnswers(right, 1000), 100))).toBe(text);
});
