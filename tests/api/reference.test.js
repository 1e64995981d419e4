import { describe, expect, test } from "vitest";
import { engine, largestGap, load } from "../support/engine.js";
import { inProject, readJson } from "../support/files.js";

// Tokenstep rounds activations to 16 bits, and llama.cpp to 8.
const PYTORCH_TOLERANCE = 0.005;
const LLAMA_CPP_TOLERANCE = 0.3;
const PROBABILITY_TOLERANCE = 0.02;

const reference = readJson("tests/fixtures/stories-reference.json");
const ofWords = readJson("tests/fixtures/words-reference.json");
const words = await load({ model: inProject("dist/stories-words.gguf") });

test("the references were recorded from the shipped files", () => {
  expect([engine.model.sha256, words.model.sha256]).toEqual([reference.sha256, ofWords.sha256]);
});

describe.each(reference.cases)("after $prompt", (recorded) => {
  test("logits match PyTorch", () => {
    const logits = engine.logits(recorded.prompt);
    expect(largestGap(logits, recorded.pytorchLogits)).toBeLessThan(PYTORCH_TOLERANCE);
  });

  test("tokens and log probabilities match llama.cpp", () => {
    const { modelProbabilities: actual } = engine.step(recorded.prompt, "greedy", {}, 0);
    const expected = recorded.llamaCppLogProbabilities;
    expect([...engine.encode(recorded.prompt)]).toEqual(recorded.llamaCppIds);
    expect(largestGap(actual.map(Math.log), expected)).toBeLessThan(LLAMA_CPP_TOLERANCE);
    expect(largestGap(actual, expected.map(Math.exp))).toBeLessThan(PROBABILITY_TOLERANCE);
  });
});

test.each(ofWords.cases)("the model of words agrees with both after $prompt", (recorded) => {
  const { logits, modelProbabilities } = words.step(recorded.prompt, "greedy", {}, 0);
  const likeliest = (all) => recorded.likeliest.map((id) => all[id]);
  const [actual, expected] = [likeliest(modelProbabilities), recorded.llamaCppLogProbabilities];
  expect([...words.encode(recorded.prompt)]).toEqual(recorded.llamaCppIds);
  expect(largestGap(likeliest(logits), recorded.pytorchLogits)).toBeLessThan(PYTORCH_TOLERANCE);
  expect(largestGap(actual.map(Math.log), expected)).toBeLessThan(LLAMA_CPP_TOLERANCE);
  expect(largestGap(actual, expected.map(Math.exp))).toBeLessThan(PROBABILITY_TOLERANCE);
});
