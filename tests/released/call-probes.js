// Subwords, decoding and the optional stages, as calls that both JavaScript and Python can make.

import { createHash } from "node:crypto";

const DRAFT = "models/stories-draft.gguf";
const tiny = (name) => `tests/fixtures/subword/${name}.gguf`;

/** Its ending came up before, over 64 tokens ago, and across each of llama.cpp's default breakers. */
export const REPETITIVE = `Tom said: "The *big* red ball is mine."\nSue ran to the park with her little dog, and then they all went home to eat cake.\nTom said: "The *big* red ball is`;

const OPTIONAL = {
  "no-repeat n-gram": [{ noRepeatNgram: 5 }, "transformers"],
  DRY: [{ dryMultiplier: 0.8, dryBase: 1.2, dryAllowedLength: 3 }, "llama-cpp"],
  "DRY with breakers": [{ dryMultiplier: 2, dryBreakers: [" ", "."] }, "llama-cpp"],
  "top-n-sigma": [{ topNSigma: 1.2 }, "llama-cpp"],
  epsilon: [{ epsilonCutoff: 0.02 }, "transformers"],
  eta: [{ etaCutoff: 0.03 }, "transformers"],
  XTC: [{ xtcProbability: 0.5, xtcThreshold: 0.08 }, "llama-cpp"],
};
const ALL_OPTIONAL = Object.assign({}, ...Object.values(OPTIONAL).map(([params]) => params));

const stepAndRun = (name, params) => ({
  [`a step of ${name}`]: ["step", [REPETITIVE, "combined", 3], { temperature: 1.3, ...params }],
  [`a run of ${name}`]: ["generate", [REPETITIVE, "combined", 4, 90], params],
});

/** What every model is asked. `count` is the length of its runs. */
const decoding = (count, draft) => ({
  emoji: ["encode", ["a 😀 b"]],
  tokens: ["tokenize", ["Naïve it's  12345\r\n\tこんにちは <|im_end|>"]],
  logits: ["logits", ["The capital of"]],
  score: ["score", ["The capital of France is"]],
  attention: ["attention", ["The capital of"]],
  "a sampled run": ["generate", ["One day", "top-p", 7, count], { temperature: 1.2, p: 0.95 }],
  "a stop": ["generate", ["One day", "top-k", 8, 3 * count], { k: 5, stop: ["e ", "a"] }],
  "a pattern": ["generate", ["Born on", "temperature", 9, 20], { pattern: " ?[a-z]{2}-\\d\\d\\." }],
  "a mask": ["mask", [" ?(yes|no|[é-ü]+)"]],
  beams: ["beamSearch", ["One day", 3, Math.min(count, 30)], { repetitionPenalty: 1.2 }],
  ...(draft && {
    speculation: ["speculate", [draft, "One day", "top-k", 5, count], { k: 9, lookahead: 3 }],
  }),
});

const ofSubwords = (count, draft) => ({
  ...decoding(count, draft),
  vocabulary: ["vocabulary"],
  subwords: ["subwords"],
  "a chat": ["chat", ["Why is the sky blue?"]],
  "every optional stage": ["generate", ["a b a b a", "combined", 6, count], ALL_OPTIONAL],
});

/** By model, then by name. */
export const CALLS = {
  "models/stories.gguf": {
    ...decoding(300, DRAFT),
    ...Object.fromEntries(["model", "weights", "shape"].map((name) => [name, [name]])),
    ...Object.assign(
      stepAndRun("every optional stage", { ...ALL_OPTIONAL, order: ["xtc", "eta", "dry"] }),
      ...Object.entries(OPTIONAL).flatMap(([name, [params, runtime]]) => [
        stepAndRun(name, params),
        stepAndRun(`${name} under ${runtime}`, { ...params, runtime }),
      ]),
    ),
    "a step in a pattern": ["step", ["Is it? y", "top-p", 1], { pattern: "y.+", promptLength: 7 }],
    "beams that end": ["beamSearch", ["Lily", 4, 30], { stop: [".", ","], lengthPenalty: 1 }],
    "beams in a pattern": ["beamSearch", ["Lily", 2, 20], { pattern: "( [a-z]+){3}!" }],
    "beams without repeats": ["beamSearch", [REPETITIVE, 3, 20], ALL_OPTIONAL],
    "greedy speculation": ["speculate", [DRAFT, "Lily", "greedy", 0, 80], { stop: "!" }],
    "speculation in a pattern": [
      "speculate",
      [DRAFT, "Lily", "min-p", 2, 60],
      { pattern: "[a-m ]{40}\\.", dryMultiplier: 1, lookahead: 16 },
    ],
    "an ending": ["ending", [[40]], { pattern: "." }],
    "a plan": ["check", ["combined"], { ...ALL_OPTIONAL, dryBreakers: [1] }],
    "a sample": ["sample", [[5, 4.2, 3.8], "top-p", 7], { history: [1], presencePenalty: 2 }],
    "a pick": ["pick", [[0.25, 0.7, 0.05], 0.3]],
    "nucleus sizes": ["nucleusSizes", [[0.5, 0.25, 0.25], [0.5, 0.75], "exceeds"]],
  },
  [tiny("llama-q8_0")]: ofSubwords(40, tiny("llama-q4_0")),
  ...Object.fromEntries(
    ["gpt2-f32", "qwen3-f32", "llama-bf16", "llama-q4_0", "llama-q4_k_m"].map((name) => [
      tiny(name),
      ofSubwords(40),
    ]),
  ),
  "downloads/smollm2-135m-instruct.gguf": ofSubwords(4),
};

/** Each field's values, by its path without indices. */
function byField(value, path = "", fields = new Map()) {
  if (Array.isArray(value) && typeof value[0] === "object")
    for (const each of value) byField(each, path, fields);
  else if (value?.constructor === Object)
    for (const [key, each] of Object.entries(value)) byField(each, `${path}.${key}`, fields);
  else if (fields.has(path)) fields.get(path).push(value);
  else fields.set(path, [value]);
  return fields;
}

/** The fields that an answer has, or else the given ones, and the hash of their values. */
export function pinOf(answer, names) {
  // A refusal is pinned, but not its wording.
  const fields = byField(answer?.error ? "refused" : answer);
  const paths = names?.split(" ") ?? [...fields.keys()].sort();
  const text = JSON.stringify(paths.map((path) => fields.get(path)));
  return {
    fields: paths.join(" "),
    hash: createHash("sha256").update(text).digest("hex").slice(0, 16),
  };
}
