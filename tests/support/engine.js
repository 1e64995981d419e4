import { createRequire } from "node:module";
import { expect } from "vitest";
import { inProject } from "./files.js";

// The built file, loaded by Node itself as a user's program would load it.
export const { count, load, train } = createRequire(import.meta.url)(
  inProject("dist/tokenstep.mjs"),
);
export const engine = await load();

export const keptIds = (step) =>
  [...step.removedBy.keys()].filter((id) => step.removedBy[id] === 0);

export function largestGap(actual, expected) {
  expect(actual.length).toBe(expected.length);
  return Array.from(actual, (value, i) => Math.abs(value - expected[i])).reduce((a, b) =>
    Math.max(a, b),
  );
}

/** Zeros match exactly, and the rest within `tolerance`. */
export function expectProbabilities(actual, expected, tolerance) {
  expect(Array.from(actual, Boolean)).toEqual(expected.map(Boolean));
  expect(largestGap(actual, expected)).toBeLessThanOrEqual(tolerance);
}

export const PROMPT = "The cat sat on the ";

/** The text after `count` clicks on a widget with its starting settings. */
export const afterClicks = (count, prompt = PROMPT, seed = 42) =>
  prompt + engine.generate(prompt, "top-p", { temperature: 0.7, p: 0.9 }, seed, count).text;
