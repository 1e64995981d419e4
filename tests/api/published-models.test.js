// Real models from their makers' own files.
// @module-tag full

import { statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { load } from "../support/engine.js";
import { readVectors } from "../support/files.js";
import { publishedModel } from "../support/hub.js";
import { realModel } from "../support/models.js";
import { compareOver } from "../support/passages.js";

describe.each([
  ["smollm2-135m-instruct", "smollm2-135m-instruct"],
  ["gpt2", "gpt2-q8_0"],
])("%s", (name, converted) => {
  const model = publishedModel(name);
  const passage = readVectors("passages").find((each) => each.model === name);

  test("as published, it has its tokenizer's ids and Transformers' probabilities", async () => {
    const engine = await load({ model });
    expect(engine.memoryBytes).toBeLessThan(1.2 * statSync(`${model}/model.safetensors`).size);
    expect(engine.notices).toEqual([]);
    for (const { text, ids } of [...readVectors(name), passage])
      expect([...engine.encode(text)], text).toEqual(ids);
    const { gap, positions } = compareOver(engine, passage);
    expect(positions).toBe(passage.ids.length);
    expect(gap).toBeLessThan(0.001);
  });

  test("in 8 bits, it has the bits of the file that llama.cpp's converter writes", async () => {
    const rounded = await load({ model, precision: "8-bit" });
    const file = await load({ model: realModel(converted) });
    const ids = passage.ids.slice(0, 8);
    expect(rounded.vocabulary).toEqual(file.vocabulary);
    expect(rounded.logits(ids)).toEqual(file.logits(ids));
  });
});
