// Probabilities as PyTorch and its like give them, which add up to 1 only roughly.

import { expect, test } from "vitest";
import { engine } from "../support/engine.js";

/** A softmax whose total is added up in float32, in eight lanes. */
function softmax32(size) {
  const weights = Float32Array.from({ length: size }, (_, id) => Math.exp(id < 8 ? 0 : -17));
  const lanes = new Float32Array(8);
  weights.forEach((weight, id) => {
    lanes[id % 8] += weight;
  });
  const total = lanes.reduce((a, b) => Math.fround(a + b));
  return weights.map((weight) => weight / total);
}

const sumOf = (numbers) => numbers.reduce((a, b) => a + b);

test.each([1000, 50_257, 250_000])("pick and tally take a float32 softmax of %d tokens", (size) => {
  const probabilities = softmax32(size);
  const sum = sumOf(probabilities);
  expect(sum - 1).toBeGreaterThan(4e-6);
  const { id, low, high } = engine.pick(probabilities, 0.3);
  expect(id).toBe(2);
  expect(low).toBeCloseTo(2 / 8 / sum, 12);
  expect(high).toBeCloseTo(3 / 8 / sum, 12);
  expect(engine.pick(probabilities, 1 - 1e-9).id).toBe(size - 1);
  expect(sumOf(engine.tally({ probabilities, position: 0 }, 1, 100))).toBe(100);
});

test("what is over or missing is shared by all tokens", () => {
  expect(engine.pick([0.5000025, 0.5000025], 0.500001)).toMatchObject({ id: 1, low: 0.5 });
  expect(engine.pick([0.4999975, 0.4999975], 0.499999)).toMatchObject({ id: 0, high: 0.5 });
});

test("a sum within a millionth of 1 is taken as it is", () => {
  expect(engine.pick([0.5000004, 0.5000004], 0).high).toBe(0.5000004);
});

test.each([
  [[0.5, 0.499]],
  [Array(50_000).fill(1.002 / 50_000)],
  [Array(250_000).fill(0.99 / 250_000)],
])("a gap that is no rounding is refused (%#)", (probabilities) => {
  expect(() => engine.pick(probabilities, 0.5)).toThrow("The sum of probabilities must be 1");
});
