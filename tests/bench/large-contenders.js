// Runs in the browser. Each contender loads a real model, and gives a function that continues a
// prompt. A prompt is a list of { id, token }, and the function returns `ids`, `text` or both.

import { startOnnx, startWllama, WLLAMA_SETTINGS, wllamaSettings } from "./peers.js";

export const MODEL = "/downloads/smollm2-135m-instruct.gguf";
const P = 0.9;
const SEED = 42;

export const loadEngine = async () => (await import("/dist/tokenstep.mjs")).load({ model: MODEL });

const idsOf = (prompt) => prompt.map(({ id }) => id);
const textOf = (prompt) => prompt.map(({ token }) => token).join("");

async function tokenstep() {
  const engine = await loadEngine();
  const write = (prompt, count, mode) => {
    const params = mode === "top-p" ? { p: P } : {};
    const ids = idsOf(prompt);
    const tokens = [];
    while (tokens.length < count) {
      const { id, token } = engine.step(ids, mode, params, SEED);
      ids.push(id);
      tokens.push(token);
    }
    return { ids: ids.slice(prompt.length), text: tokens.join(""), tokens };
  };
  return { write };
}

const WLLAMA_MODES = {
  greedy: { temperature: 0, top_k: 1 },
  "top-p": { temperature: 1, top_p: P, top_k: 0, min_p: 0, seed: SEED },
};

async function wllama(settings) {
  const download = fetch(MODEL).then((response) => response.blob());
  const runtime = await startWllama(download, settings);
  // One call for all the tokens, so that it crosses to its worker as seldom as it can.
  const write = async (prompt, count, mode) => {
    const { choices, timings } = await runtime.createCompletion({
      // It takes no ids.
      prompt: textOf(prompt),
      max_tokens: count,
      ignore_eos: true,
      ...WLLAMA_MODES[mode],
    });
    if (timings.cache_n + timings.prompt_n !== prompt.length || timings.predicted_n !== count)
      throw new Error(`wllama did other work than it was asked to: ${JSON.stringify(timings)}`);
    return { text: choices[0].text };
  };
  return { write };
}

async function onnx(variant) {
  const { idsAfter } = await startOnnx("subwords", variant);
  return { write: async (prompt, count) => ({ ids: await idsAfter(idsOf(prompt), count) }) };
}

export const OURS = "Tokenstep";
export const SAME_FILE = "wllama, Q8_0";

/** A contender with several variants is measured with whichever does best in a trial. */
export const CONTENDERS = {
  [OURS]: { start: tokenstep, variants: [{}] },
  [SAME_FILE]: {
    start: wllama,
    variants: [
      ...WLLAMA_SETTINGS,
      wllamaSettings(true, "q8_0"),
      { ...wllamaSettings(true, "f32"), n_ubatch: 16 },
    ],
  },
  "ONNX Runtime Web, f32": { start: onnx, variants: ["f32"] },
  "ONNX Runtime Web, int8": { start: onnx, variants: ["int8"] },
};
