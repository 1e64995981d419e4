// @module-tag full

import { statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { largestGap, load } from "../support/engine.js";
import { readJson, readVectors } from "../support/files.js";
import { realModel } from "../support/models.js";

const RECORDED = readJson("tests/fixtures/subword/real-models.json");
// Tokenstep rounds activations to 16 bits.
const LOGIT_TOLERANCE = 0.04;
const PROBABILITY_TOLERANCE = 0.001;

const smol = await load({ model: realModel("smollm2-135m-instruct") });
const gpt2 = await load({ model: realModel("gpt2-q8_0") });

// Against float32, the tolerance is what rounding the weights to Q8_0 does by itself.
describe.each([
  ["smollm2-135m-instruct", smol, "smollm2-135m-instruct", 0.02],
  ["gpt2-q8_0", gpt2, "gpt2", 0.06],
])("%s", (name, engine, published, float32Tolerance) => {
  const { sha256, cases, greedy } = RECORDED[name];
  const vectors = readVectors(published);
  const memoryAtLoad = engine.memoryBytes;

  test("the references were recorded from this file", () => {
    expect(engine.model.sha256).toBe(sha256);
  });

  test("loading never holds the file beside the weights", () => {
    expect(memoryAtLoad).toBeLessThan(1.3 * statSync(realModel(name)).size);
  });

  test("texts get the ids of its own tokenizer and of llama.cpp, and come back whole", () => {
    expect(vectors).toHaveLength(208);
    for (const { text, ids } of [...vectors, ...cases]) {
      expect([...engine.encode(text)], text).toEqual(ids);
      expect(engine.decode(ids)).toBe(text);
    }
  });

  test("probabilities are near those of Transformers in float32", () => {
    const predicted = vectors.filter(({ top }) => top);
    expect(predicted).toHaveLength(8);
    for (const { text, top } of predicted) {
      const { modelProbabilities } = engine.step(text, "greedy", {}, 0);
      const gaps = top.map(([id, probability]) => Math.abs(modelProbabilities[id] - probability));
      expect(Math.max(...gaps), text).toBeLessThan(float32Tolerance);
    }
  });

  test.each(cases)("logits match PyTorch on the same weights after $ids.length", ({ ids, top }) => {
    const { logits, modelProbabilities } = engine.step(ids, "greedy", {}, 0);
    const gap = (actual, column) =>
      largestGap(
        top.map(([id]) => actual[id]),
        top.map((row) => row[column]),
      );
    expect(gap(logits, 1)).toBeLessThan(LOGIT_TOLERANCE);
    expect(gap(modelProbabilities, 2)).toBeLessThan(PROBABILITY_TOLERANCE);
  });

  test("greedy decoding follows PyTorch", () => {
    expect([...engine.generate(greedy.prompt, "greedy", {}, 0, 12).ids]).toEqual(greedy.ids);
  });
});

test("SmolLM2's window is capped by its cache, and GPT-2's is whole", () => {
  // 30 layers of 3 heads of 64, keys and values, in floats: 4,096 positions would take 180 MB.
  expect([smol.model.window, gpt2.model.window]).toEqual([2048, 1024]);
});

test("SmolLM2 is asked as its template says, and ends its answer", () => {
  const { chats } = RECORDED["smollm2-135m-instruct"];
  expect(chats.map(({ question }) => [...smol.chat(question).ids])).toEqual(
    chats.map(({ ids }) => ids),
  );
  const { text, stopped } = smol.generate(smol.chat(chats[0].question).ids, "greedy", {}, 0, 50);
  expect(text).toMatch(/Paris.*<\|im_end\|>$/);
  expect(stopped).toBe("end");
  expect(gpt2.subwords).toEqual({
    controlIds: [50256],
    endIds: [50256],
    hasChat: false,
    hasThinking: false,
  });
});

test("a character whose byte SmolLM2 lacks is skipped and named", () => {
  const { ids, notices } = smol.tokenize("a\u0004b");
  expect(smol.decode(ids)).toBe("ab");
  expect(notices).toEqual(["Skipped U+0004: not in this model's vocabulary."]);
});
