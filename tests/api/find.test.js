// JavaScript's own regular expressions are the reference.

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { engine } from "../support/engine.js";

/** Tries every stretch of the text: the earliest first, and of those the longest. */
function byTrial(branches, text) {
  const cuts = [...Array.from(text.matchAll(/./gu), ({ index }) => index), text.length];
  for (const start of cuts)
    for (const end of cuts.filter((each) => each >= start).reverse()) {
      const fits = ([first, body, last]) =>
        (!first || start === 0) &&
        (!last || end === text.length) &&
        new RegExp(`^(?:${body})$`, "u").test(text.slice(start, end));
      if (branches.some(fits)) return { start, end };
    }
  return null;
}

test("it finds the longest of the matches that start first", () => {
  const atoms = ["a", "b+", "a?", "(ab|a)", "[^a]", "😀", "(ab){1,2}", "(b|😀a)*", "."];
  const body = fc.string({ unit: fc.constantFrom(...atoms), minLength: 1, maxLength: 3 });
  const branch = fc.tuple(fc.constantFrom("", "", "^"), body, fc.constantFrom("", "", "$"));
  const text = fc.string({ unit: fc.constantFrom("a", "b", "c", "😀"), maxLength: 7 });
  fc.assert(
    fc.property(fc.array(branch, { minLength: 1, maxLength: 3 }), text, (branches, each) => {
      const pattern = branches.map((parts) => parts.join("")).join("|");
      expect(engine.find(pattern, each)).toEqual(byTrial(branches, each));
    }),
    { numRuns: 400 },
  );
});

test("a pattern that makes a backtracker hang is no trouble, and a bad one is refused", () => {
  expect(engine.find("(a+)+b", "a".repeat(20_000))).toBe(null);
  expect(() => engine.find("(a", "")).toThrow(/^pattern .*\(/);
  expect(() => engine.find("a", [1])).toThrow(/^text must be/);
});
