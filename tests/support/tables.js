import { expect } from "vitest";

/** The distribution that a result of `readTable` stands for. */
export function chancesOf({ values, reading }) {
  const weights = reading === "logits" ? values.map(Math.exp) : values;
  const sum = weights.reduce((a, b) => a + b);
  return weights.map((weight) => weight / sum);
}

/** The table of tests/vectors/tables.jsonl. */
export function expectDrinks(table, before = "") {
  expect(table.tokens).toEqual(["tea", "milk", "soup", "jam"].map((token) => before + token));
  expect(chancesOf(table)).toEqual([0.5, 0.3, 0.15, 0.05].map((p) => expect.closeTo(p, 4)));
}
