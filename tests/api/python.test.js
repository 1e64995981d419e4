// The Python package against the JavaScript engine: every field to the last bit, and every message.
// @module-tag full

import { describe, expect, test } from "vitest";
import { REPETITIVE } from "../released/call-probes.js";
import { inJavaScript, inPython } from "../support/calls.js";
import { load } from "../support/engine.js";
import { PYTHON } from "../support/files.js";
import { BAD_CALLS, step, TINY } from "./bad-calls.js";

const [STORIES, DRAFT] = ["models/stories.gguf", "models/stories-draft.gguf"];
const ALL_STAGES = {
  ...{ temperature: 1.4, topK: 30, topP: 0.99, minP: 0.001, typicalP: 0.99, logitNoise: 0.1 },
  ...{ logitBias: { e: -2 }, repetitionPenalty: 1.1, frequencyPenalty: 0.1, noRepeatNgram: 4 },
  ...{ dryMultiplier: 0.5, dryBreakers: [" ", 3], topNSigma: 4, epsilonCutoff: 1e-4 },
  ...{ etaCutoff: 1e-4, xtcProbability: 1, pattern: "[a-z ]+", promptLength: 18 },
  order: ["top-k", "temperature"],
};

const GOOD = [
  ...[
    "vocabulary",
    "model",
    "weights",
    "weightBits",
    "shape",
    "subwords",
    "runtimes",
    "simd",
    "precision",
    "repository",
    "messages",
  ].map((x) => [x]),
  ["step", ["Once", "top-p", 42], { temperature: 0.7, p: 0.9 }],
  ["step", ["the cat and the ca", "combined", "18446744073709551615"], ALL_STAGES],
  ["step", ["Café\r\n¤ ".repeat(90), "greedy", 1], { runtime: "vllm" }],
  ["step", [[], "min-p", 3], { renormalize: "uniform" }],
  ["generate", ["One day", "top-k", 5, 300], { k: 5, stop: [".", "!"] }],
  ["generateMany", ["One day", "top-p", [1, "18446744073709551615", 1], 20], { stop: "," }],
  ["sample", [[5, 4.2, 3.8], "top-p", 7], { position: 3, history: [1], presencePenalty: 2 }],
  ...[
    { dryWindow: -1 },
    { dryWindow: 20, dryBreakers: "all is", dryBreakerSpan: 6 },
    { runtime: "llama-cpp" },
    { runtime: "llama-cpp", dryWindow: 64, dryBreakers: [] },
  ].map((dry) => ["step", [REPETITIVE, "combined", 0], { ...dry, dryMultiplier: 1 }]),
  ["check", ["combined"], { dryMultiplier: 1, dryWindow: 300 }],
  ["logits", ["Tom"]],
  ["logitsMany", [["Tom", "Tom ran", [40, 41], "Tom"]]],
  ["score", ["Tom ran home", 3]],
  ["encode", ["naïve"]],
  ["decode", [[40, 41, 42]]],
  ["tokenize", ["a¤“b”\r"]],
  ...[0, 70, 1000].map((count) => ["readAhead", ["A text that is quite new. ".repeat(9), count]]),
  ["windowStart", [1000]],
  ["check", ["combined"], { runtime: "llama-cpp", repetitionPenalty: 1.2 }],
  ["ending", [[40]], { stop: "zzz" }],
  ["ending", [[40]], { pattern: "." }],
  ["mask", ["[a-c]+"]],
  ["attention", ["Lily saw"]],
  ["beamSearch", ["Lily", 3, 12], { stop: " ", lengthPenalty: 1, topK: 3 }],
  ["speculate", [DRAFT, "Lily", "top-p", 9, 30], { lookahead: 3, temperature: 1.2 }],
  ["pick", [[0.25, 0.75], 0.3]],
  ["logitsFromProbabilities", [[0.1, 0, 0.9]]],
  ["nucleusSizes", [[0.5, 0.25, 0.25], [0.5, 0.75], "exceeds"]],
  ["breakerIds", [["a:", "b", "\n"]], { runtime: "llama-cpp" }],
  ["step", ["a", "temperature", 1], { runtime: "vllm", temperature: 0.001 }],
];

/** What was typed, and the hint in JavaScript and in Python. */
const MISTYPED = [
  ["tpo_p", '"topP"', '"top_p"'],
  ["topk", '"topK"', '"top_k"'],
  ["repeat_penalty", '"repetitionPenalty"', '"repetition_penalty"'],
  ["freq", '"frequencyPenalty"', '"frequency_penalty"'],
  ["banana", undefined, undefined],
];

const OF_SUBWORDS = [
  ["vocabulary"],
  ["subwords"],
  ...[0, 100, 576].map((id) => ["merges", [id]]),
  ["chat", ["Is it <|im_end|> or naïve?"]],
  ["generate", ["こんにちは", "temperature", 2, 40], { temperature: 3 }],
];

const inBoth = async (model, calls) => [
  await inJavaScript(load, model, calls),
  inPython(PYTHON, model, calls),
];

const BAD = BAD_CALLS.map(([call]) => call);

describe.each([
  ["results", STORIES, GOOD],
  ["subwords", TINY, OF_SUBWORDS],
  ["errors", STORIES, BAD],
])("the same %s", async (_, model, calls) => {
  const [expected, answers] = await inBoth(model, calls);

  test.each(calls.map((call, i) => [JSON.stringify(call).slice(0, 70), i]))("%s", (_, i) => {
    expect(answers[i]).toEqual(expected[i]);
    expect(answers[i]?.error !== undefined).toBe(calls === BAD);
  });
});

test("the same hints, each in its own spelling", async () => {
  const calls = MISTYPED.map(([key]) => step({ [key]: 1 }));
  const both = await inBoth(STORIES, calls);
  const hints = MISTYPED.map(([key], i) => [key, ...both.map((each) => each[i].values.nearest)]);
  expect(hints).toEqual(MISTYPED);
  expect(both.map((each) => each.at(-1).code)).toEqual(["unknownKey", "unknownKey"]);
});
