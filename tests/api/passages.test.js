// How far the files of `make model` are from the models that their makers published.
// @module-tag full

import { expect, test } from "vitest";
import { load } from "../support/engine.js";
import { realModel } from "../support/models.js";
import { carriagesOf, compareOver } from "../support/passages.js";

test.each([
  ["gpt2", 0.01, 0],
  ["distilgpt2", 0.01, 0],
  ["smollm2-135m-instruct", 0.045, 5],
])("%s stays within %f of Transformers at every position", async (name, mostGap, mostOthers) => {
  const engine = await load({ model: realModel(name) });
  const [prose, verse] = carriagesOf(engine).map((passage) => compareOver(engine, passage));
  expect(Math.max(prose.gap, verse.gap)).toBeLessThan(mostGap);
  expect(prose.otherFavourites + verse.otherFavourites).toBeLessThanOrEqual(mostOthers);
});

test("the same comparison finds what rounding GPT-2 to 8 bits does", async () => {
  const engine = await load({ model: realModel("gpt2-q8_0") });
  const [{ ids, top }] = carriagesOf(engine);
  const length = ids.indexOf(engine.vocabulary.indexOf(" holiday")) + 2;
  // There Transformers gives " and" 59.8%, and this file 44.7%.
  const { gap } = compareOver(engine, { ids, top: top.slice(0, length) });
  expect(gap).toBeCloseTo(0.598 - 0.447, 2);
});
