import * as fc from "fast-check";
import { expect, test } from "vitest";
import { mathsView } from "../../web/features/maths/view.ts";
import { engine } from "../support/engine.js";
import { formulasIn, markupOf, numberIn, sidesOf, spelled, t } from "../support/panels.js";

function formulasOf(step, id) {
  const vocabulary = Array.from(step.logits, (_, each) => `t${each}`);
  const pick = { id, token: vocabulary[id], forced: id !== step.id };
  return formulasIn(markupOf(mathsView({ step: { ...step, token: "" }, vocabulary, pick }, t)));
}

/** Half of the last digit: the third of a probability, whose zeros are left off, or else as printed. */
function roundingOf(printed, isLogit) {
  const [digits, exponent = 0] = printed.replace("−", "-").split("e");
  if (isLogit) return 0.5 * 10 ** (Number(exponent) - (digits.split(".")[1] ?? "").length);
  return 0.5 * 10 ** (Math.floor(Math.log10(Math.abs(numberIn(printed)))) - 2);
}

const HOLDS = {
  "≤": (a, b) => a <= b,
  "≥": (a, b) => a >= b,
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
};

/** How many relations between numbers it checked. */
function expectTrue(formula) {
  const [sides, text] = [sidesOf(formula), spelled(formula)];
  const pairs = sides.slice(1).map((right, i) => [sides[i], right]);
  const numeric = pairs.filter((pair) => pair.every(({ value }) => value !== undefined));
  for (const [left, { relation, value, printed }] of numeric) {
    if (relation !== "=") expect(HOLDS[relation](left.value, value), text).toBe(true);
    else if (left.value !== value) {
      const allowed =
        roundingOf(printed, text.startsWith("z")) * (1 + 1e-6) + 1e-10 * Math.abs(value);
      expect(Math.abs(left.value - value), text).toBeLessThanOrEqual(allowed + 1e-300);
    }
  }
  return numeric.length;
}

test("with the top three banned, the softmax still sums over all five", () => {
  const logitBias = { 0: -Infinity, 1: -Infinity, 2: -Infinity };
  const [, softmax] = formulasOf(
    engine.sample([5, 4.2, 3.8, 1.2, -1], "greedy", { logitBias }, 0),
    3,
  );
  expect(spelled(softmax)).toMatch(
    /= e 1.20 e 5.00 \+ e 4.20 \+ e 3.80 \+ e 1.20 \+ e −1.00 = 0.0126$/,
  );
  expect(expectTrue(softmax)).toBe(1);
});

const between = (min, max) => fc.nat(1e6).map((n) => min + ((max - min) * n) / 1e6);
const logitLists = fc
  .tuple(
    fc.array(fc.oneof({ arbitrary: between(-4, 4), weight: 9 }, fc.constantFrom(0, -Infinity)), {
      minLength: 1,
      maxLength: 40,
      size: "max",
    }),
    fc.constantFrom(1, 1, 1, 1e-4, 30, 1e4, 1e300),
    fc.constantFrom(0, 0, -100, 1000, 999_999, 1e12, -1e300),
  )
  .map(([logits, scale, offset]) => logits.map((logit) => offset + scale * logit));
const sometimes = (arbitrary) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: 2 }, arbitrary);
const share = between(0.001, 1);
const settings = fc.record({
  temperature: sometimes(fc.oneof(between(0, 3), fc.constantFrom(0, 1e-9, 1e6))),
  topK: sometimes(fc.nat(12)),
  topP: sometimes(share),
  minP: sometimes(share),
  typicalP: sometimes(share),
  logitNoise: sometimes(between(0, 2)),
  logitBias: sometimes(
    fc.dictionary(
      fc.constantFrom("0", "1", "2"),
      fc.oneof(between(-9, 9), fc.constantFrom(-Infinity, 200, -1e12)),
    ),
  ),
  repetitionPenalty: sometimes(between(0.5, 2)),
  frequencyPenalty: sometimes(between(-2, 2)),
  presencePenalty: sometimes(between(-2, 2)),
  renormalize: sometimes(fc.constant("uniform")),
  runtime: sometimes(fc.constantFrom("transformers", "llama-cpp", "vllm", "ollama")),
  topNSigma: sometimes(between(0, 3)),
  etaCutoff: sometimes(share),
  epsilonCutoff: sometimes(share),
  xtcProbability: sometimes(share),
  noRepeatNgram: sometimes(fc.constant(2)),
  dryMultiplier: sometimes(between(0, 2)),
});

test("the printed terms of every formula give its printed result", () => {
  const stages = new Set();
  let checked = 0;
  fc.assert(
    fc.property(logitLists, settings, fc.nat(), fc.nat(), (logits, params, seed, chosen) => {
      let step;
      try {
        step = engine.sample(logits, "combined", params, seed, { history: [0, 0, 0, 0] });
      } catch {
        // A runtime lacks a stage, or no token is left.
        fc.pre(false);
      }
      for (const { name } of step.stages) stages.add(name);
      for (const id of [step.id, chosen % logits.length]) {
        const [, softmax, ...others] = formulasOf(step, id).map(expectTrue);
        expect(softmax).toBe(1);
        checked += others.reduce((sum, count) => sum + count);
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
  // All but greedy and the pattern, which print what temperature 0 and any other cut do.
  expect(stages.size).toBe(15);
  expect(checked).toBeGreaterThan(3000);
});
