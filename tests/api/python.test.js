// The Python package against the JavaScript engine: every field to the last bit, and every message.

import { describe, expect, test } from "vitest";
import { REPETITIVE } from "../released/call-probes.js";
import { inJavaScript, inPython } from "../support/calls.js";
import { load } from "../support/engine.js";
import { NOTEBOOK_PYTHON } from "../support/files.js";

const [STORIES, DRAFT] = ["models/stories.gguf", "models/stories-draft.gguf"];
const TINY = "tests/fixtures/subword/llama-q8_0.gguf";
const ALL_STAGES = {
  ...{ temperature: 1.4, topK: 30, topP: 0.99, minP: 0.001, typicalP: 0.99, logitNoise: 0.1 },
  ...{ logitBias: { e: -2 }, repetitionPenalty: 1.1, frequencyPenalty: 0.1, noRepeatNgram: 4 },
  ...{ dryMultiplier: 0.5, dryBreakers: [" ", 3], topNSigma: 4, epsilonCutoff: 1e-4 },
  ...{ etaCutoff: 1e-4, xtcProbability: 1, pattern: "[a-z ]+", promptLength: 18 },
  order: ["top-k", "temperature"],
};
const step = (params, mode = "combined", seed = 0) => ["step", ["a", mode, seed], params];
const sample = (logits, params) => ["sample", [logits, "combined", 0], params];

const GOOD = [
  ...["vocabulary", "model", "weights", "weightBits", "shape", "subwords", "runtimes", "simd"].map(
    (x) => [x],
  ),
  ["step", ["Once", "top-p", 42], { temperature: 0.7, p: 0.9 }],
  ["step", ["the cat and the ca", "combined", "18446744073709551615"], ALL_STAGES],
  ["step", ["Café\r\n¤ ".repeat(90), "greedy", 1], { runtime: "vllm" }],
  ["step", [[], "min-p", 3], { renormalize: "uniform" }],
  ["generate", ["One day", "top-k", 5, 300], { k: 5, stop: [".", "!"] }],
  ["sample", [[5, 4.2, 3.8], "top-p", 7], { position: 3, history: [1], presencePenalty: 2 }],
  ...[
    { dryWindow: -1 },
    { dryWindow: 20, dryBreakers: "all is", dryBreakerSpan: 6 },
    { runtime: "llama-cpp" },
    { runtime: "llama-cpp", dryWindow: 64, dryBreakers: [] },
  ].map((dry) => ["step", [REPETITIVE, "combined", 0], { ...dry, dryMultiplier: 1 }]),
  ["check", ["combined"], { dryMultiplier: 1, dryWindow: 300 }],
  ["logits", ["Tom"]],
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
];

const BAD = [
  ...[{ p: 1.5 }, { minP: -0.1 }, { k: 2.5 }, { k: 2, topK: 3 }, { temperature: "0.7" }].map((x) =>
    step(x),
  ),
  ...[{ logitBias: { the: 1 } }, { logitBias: { a: "1" } }, { logitBias: [1] }].map((x) => step(x)),
  ...[{ runtime: "torch" }, { order: ["top-p", "top-p"] }, { order: "top-p" }].map((x) => step(x)),
  ...[{ pattern: "(a" }, { pattern: 5 }, { stop: 5 }, { stop: [5] }, { stop: "\ud800" }].map((x) =>
    step(x),
  ),
  step({ dryBreakers: ["¤"] }),
  ...[-2, 1.5, "64"].map((dryWindow) => step({ dryWindow })),
  step({ temp: 1 }),
  step({}, "nucleus"),
  step({}, 5),
  ...[-1, 1.5, "0x10", "18446744073709551616"].map((seed) => step({}, "greedy", seed)),
  ["step", [5, "greedy", 0], {}],
  ["step", [[1, 9999], "greedy", 0], {}],
  ["step", [[1.5], "greedy", 0], {}],
  ["logits", ["a".repeat(2 ** 20 + 1)]],
  ["generate", ["a", "greedy", 0, 100_001], {}],
  ["beamSearch", ["a", 9, 1], {}],
  ["speculate", [TINY, "a", "greedy", 0, 1], {}],
  ["chat", ["Hello?"]],
  ["decode", ["abc"]],
  ...[sample([], {}), sample([1, "2"], {}), sample([1], { logitBias: { 1: 2 } })],
  ...[sample([1], { history: [1] }), sample([1], { position: -1 }), sample([1], { counts: [-1] })],
  ["pick", [[50, 50], 0.5]],
  ["nucleusSizes", [[1], [0.5], "passes"]],
];

const OF_SUBWORDS = [
  ["vocabulary"],
  ["subwords"],
  ["chat", ["Is it <|im_end|> or naïve?"]],
  ["generate", ["こんにちは", "temperature", 2, 40], { temperature: 3 }],
];

describe.each([
  ["results", STORIES, GOOD],
  ["messages", STORIES, BAD],
  ["subwords", TINY, OF_SUBWORDS],
])("the same %s", async (kind, model, calls) => {
  const expected = await inJavaScript(load, model, calls);
  const answers = inPython(NOTEBOOK_PYTHON, model, calls);

  test.each(calls.map((call, i) => [JSON.stringify(call).slice(0, 70), i]))("%s", (_, i) => {
    expect(answers[i]).toEqual(expected[i]);
    expect(answers[i]?.error !== undefined).toBe(kind === "messages");
  });
});
