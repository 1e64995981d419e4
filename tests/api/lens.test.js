// @module-tag full

import { expect, test } from "vitest";
import { engine, load } from "../support/engine.js";
import { readVectors } from "../support/files.js";
import { realModel, tinyModel } from "../support/models.js";

const PASSAGES = readVectors("passages");

// GPT-2's file has 16-bit weights, and SmolLM2's 8-bit ones.
test.each([
  ["gpt2", 0.005],
  ["smollm2-135m-instruct", 0.05],
])("%s guesses after each layer as in Transformers, within %f", async (name, mostGap) => {
  const { ids, lens } = PASSAGES.find(({ model }) => model === name);
  const { probabilities } = (await load({ model: realModel(name) })).lens(ids);
  expect(probabilities.length).toBe(lens.length);
  const gaps = lens.flatMap((top, row) =>
    top.map(([id, p]) => Math.abs(probabilities[row][id] - p)),
  );
  expect(Math.max(...gaps)).toBeLessThan(mostGap);
});

test.each(["gpt2-f32.gguf", "qwen3-f32.gguf", "llama-q4_k_m.gguf"])(
  "the last row is the logits, cold or warm: %s",
  async (file) => {
    const using = await load({ model: tinyModel(file) });
    const prompt = "The capital of France is ".repeat(9);
    const cold = using.lens(prompt);
    expect(cold.logits.length).toBe(using.shape.layers + 1);
    expect(cold.logits.at(-1)).toEqual(using.logits(prompt));
    expect(using.lens(prompt)).toEqual(cold);
  },
);

test("it costs one pass, and gives that pass's attention and the table's probabilities", () => {
  const text = "The dog ran to the park. ".repeat(12);
  const { modelProbabilities } = engine.step(text, "greedy", {}, 0);
  const before = engine.tokensRead;
  const lens = engine.lens(text);
  expect(engine.tokensRead - before).toBe(1);
  expect(lens.probabilities.at(-1)).toEqual(modelProbabilities);
  expect(lens.attention).toEqual(engine.attention(text));
  expect(lens.states.map(({ length }) => length)).toEqual(Array(7).fill(128));
  expect(engine.lens("").logits.at(-1)).toEqual(engine.logits(""));
});
