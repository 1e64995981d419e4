import { execFile } from "node:child_process";
import { promisify } from "node:util";

export const CASES = [
  ["greedy", "0", {}],
  ["temperature", "1", { temperature: 1.3 }],
  ["top-k", "42", { temperature: 0.7, topK: 8 }],
  ["top-p", "18446744073709551615", { temperature: 0.9, topP: 0.9 }],
  ["min-p", "9007199254740993", { temperature: 1.5, minP: 0.05, renormalize: "uniform" }],
  [
    "combined",
    "5",
    { topK: 20, topP: 0.95, typicalP: 0.8, logitBias: { e: -1.5 }, logitNoise: 0.01 },
  ],
  ["combined", "6", { runtime: "transformers", temperature: 2, topK: 5, repetitionPenalty: 1.1 }],
  [
    "combined",
    "7",
    { runtime: "llama-cpp", temperature: 0.8, typicalP: 0.9, frequencyPenalty: 0.05 },
  ],
  ["combined", "8", { runtime: "vllm", minP: 0.02, topP: 0.97, presencePenalty: 0.4 }],
  ["combined", "9", { runtime: "ollama", temperature: 0.8, topK: 40, topP: 0.9 }],
].map(([mode, seed, params]) => ({
  prompt: "The cat sat on the",
  mode,
  seed,
  params,
  count: 1000,
}));

/** Plain temperature puts every token's logit into the hash. */
export const SUBWORD_CASES = [
  ["temperature", "1", { temperature: 1.3 }],
  ["top-p", "42", { temperature: 0.7, topP: 0.9 }],
].map(([mode, seed, params]) => ({
  prompt: "The capital of France is",
  mode,
  seed,
  params,
  count: 3,
}));

// Saved runs replay only while these hold: never change one. The small files add the other two
// architectures, and the types that are converted as they load.
export const SUBWORD_HASHES = {
  "downloads/smollm2-135m-instruct.gguf": [196760769, 2064411969],
  "tests/fixtures/subword/gpt2-f32.gguf": [2886122992, 1628236189],
  "tests/fixtures/subword/qwen3-f32.gguf": [758285168, 4217964729],
  "tests/fixtures/subword/llama-q4_k_m.gguf": [256799588, 1494579221],
};

/** FNV-1a over every token and every probability's bits. Browsers run it from its source text. */
export function fingerprint(engine, { prompt, mode, params, seed, count }) {
  let hash = 0x811c9dc5;
  // Subwords that are joined may be cut up in another way, so their run goes on by ids.
  const byIds = engine.subwords || engine.counts;
  let text = byIds ? engine.encode(prompt) : prompt;
  for (let i = 0; i < count; i++) {
    const { id, token, probabilities } = engine.step(text, mode, params, seed);
    for (const value of [id, ...new Uint8Array(probabilities.buffer)]) {
      hash = Math.imul(hash ^ value, 0x01000193) >>> 0;
    }
    text = byIds ? [...text, id] : text + token;
  }
  return hash;
}

/** Saved as Windows would, and with an accent apart, so that the cleaning counts too. */
export const OWN_TEXT = {
  text: Array.from({ length: 60 }, (_, i) => `El ${i * i} cafe\u0301 de 小猫, 😀 no.\r\n`).join(""),
  trainings: [{ steps: 4 }, { steps: 15, rounds: 2, seed: 9, width: 32, layers: 1, window: 21 }],
  counts: [{}, { unit: "word", context: 2, smoothing: "interpolated" }, { smoothing: 0.1 }],
  run: { prompt: "El ", mode: "top-p", params: { topP: 0.95 }, seed: "1", count: 50 },
};

// A class compares models by these, and records name them: never change one.
export const OWN_TEXT_HASHES = [
  [
    "3b7d1e76452aa02b4561431e969ecc8c3ccdf3f2db0cc65373c96a00a2a91be4",
    3.1924385422591297,
    0.7142349331080275,
  ],
  [
    "f3704812f0902d212b33585e76e90727b48ef3dfef1eb88501b663d8108def47",
    1.4039802183375039,
    0.8101938826024816,
  ],
  ["a39fb926e587e66e9acc4cd9ed34683efabae7b1a94373ea9f7acbc7d48dac13", 2986901698],
  ["f0656f6ca9b54f894fd99164cf7081f6c4b60fa6bfd45e1d6566caa23eaca12c", 2866088983],
  ["f82674f048939782a4a56fe3d4929c37f9a881c0b2ff0d5eb5a2ce6f9cda11b1", 3080630390],
];

/** Browsers run it from its source text too. */
export async function ownTextHashes({ count, train }, hashOf, { text, ...all }, more = {}) {
  const hashes = [];
  for (const options of all.trainings) {
    const { sha256, checkpoints, baselines } = await train(text, { ...options, ...more });
    hashes.push([sha256, checkpoints.at(-1).unseen, baselines.counts[4]]);
  }
  for (const options of all.counts) {
    const engine = await count(text, { ...options, ...more });
    hashes.push([engine.model.sha256, hashOf(engine, all.run)]);
  }
  return hashes;
}

/** The same from tests/core/fingerprint.cpp, which the given words start. */
export async function nativeFingerprints([program, ...words], model, cases) {
  const hashes = [];
  for (const { prompt, mode, seed, count, params } of cases) {
    const { logitBias, ...plain } = params;
    const settings = Object.entries({ ...plain, ...logitBias }).flat();
    const all = [...words, model, prompt, mode, seed, count, ...settings].map(String);
    hashes.push(Number((await promisify(execFile)(program, all)).stdout));
  }
  return hashes;
}
