// What is asked of a released engine, and of today's. Only fields that the release had are read.

import { createHash } from "node:crypto";

export const MODELS = ["stories", "shakespeare"];
const MODES = ["greedy", "temperature", "top-k", "top-p", "min-p", "combined"];
const STEPS = 700;

const SHARED = { temperature: 1.2, k: 12, p: 0.93, minP: 0.02, repetitionPenalty: 1.05 };
const COUNTS = { frequencyPenalty: 0.01, presencePenalty: 0.2 };
const BIAS = { logitBias: { e: -0.5, q: -Infinity } };
const PARAMS_OF_RUNTIME = {
  own: { ...COUNTS, ...BIAS, typicalP: 0.95, logitNoise: 0.02, topPRule: "exceeds" },
  transformers: { ...BIAS, typicalP: 0.95, runtime: "transformers" },
  "llama-cpp": { ...COUNTS, ...BIAS, typicalP: 0.95, runtime: "llama-cpp" },
  vllm: { ...COUNTS, ...BIAS, promptLength: 9, runtime: "vllm" },
  ollama: { ...COUNTS, typicalP: 0.95, runtime: "ollama" },
};

export const LONG_RUNS = Object.entries(PARAMS_OF_RUNTIME).flatMap(([runtime, params], i) =>
  MODES.map((mode, j) => ({
    name: `${mode} under ${runtime}`,
    settings: [mode, { ...SHARED, ...params }, 10 * i + j],
  })),
);

const STEP_FIELDS = `id token u position low high margin notices logits modelProbabilities
  modelEntropy order removedBy cumulative probabilities keptCount entropy windowStart`.split(/\s+/);
const STAGE_FIELDS = ["name", "value", "probabilities", "keptCount", "entropy"];

function digest(write) {
  const hash = createHash("sha256");
  write((value) => hash.update(ArrayBuffer.isView(value) ? value : `${JSON.stringify(value)};`));
  return hash.digest("hex").slice(0, 24);
}

function addStep(add, step) {
  for (const field of STEP_FIELDS) add(step[field]);
  for (const stage of step.stages) for (const field of STAGE_FIELDS) add(stage[field]);
}

export const hashOfRun = (engine, settings) =>
  digest((add) => {
    let text = "“Zoë” saw 😀 the ";
    for (let i = 0; i < STEPS; i++) {
      const step = engine.step(text, ...settings);
      addStep(add, step);
      text += step.token;
    }
  });

export const hashOfOtherCalls = (engine) =>
  digest((add) => {
    for (const prompt of ["", "Once upon a tim", "The end.\r", "é…\r\n".repeat(90)]) {
      add(engine.encode(prompt));
      add(engine.logits(prompt));
      add(engine.generate(prompt, "top-p", { logitBias: { "\n": 4 } }, 3, 300).text);
      const { beams, nodes } = engine.beamSearch(prompt, 5, 40);
      add(beams.map(({ text, score, node }) => [text, score, node]));
      add(nodes.map(({ parent, token, score, kept }) => [parent, token, score, kept]));
      const step = engine.step(prompt, "temperature", {}, 5);
      add(engine.tally(step, 5, 1000));
      add(engine.nucleusSizes(step.probabilities, [0, 0.5, 0.9, 1], "exceeds"));
      add(engine.logitsFromProbabilities(step.probabilities));
    }
  });

export function hashOfSample(engine, { logits, mode, params, history }) {
  try {
    const step = engine.sample(logits, mode, params, 9, { history, position: history.length });
    return digest((add) => addStep(add, step)).slice(0, 8);
  } catch {
    return "refused";
  }
}

/** JSON has no infinity, so the numbers that need it are spelled out. */
export const unspelled = (text) =>
  JSON.parse(text, (_, x) => (/^(-?Infinity|NaN)$/.test(x) && typeof x === "string" ? +x : x));
