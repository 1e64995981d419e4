// Runs in the browser: many runs of a real model, and what bounds them. Times are in milliseconds.

import { MODEL } from "./large-contenders.js";
import { STORY } from "./large-measures.js";
import { bareLoopOver } from "./limit.js";
import { startOnnx, startWllama, wllamaSettings } from "./peers.js";
import { repeat, time, warmUp } from "./timing.js";

export { blocks, comparing, responses } from "./large-widget.js";

export const RUNS = 20;
export const LENGTH = 30;
export const SCORED = 256;
const SEEDS = Array.from({ length: RUNS }, (_, seed) => seed);
// No run of it draws an end token so soon.
const PROMPT = "Once upon a time, in a";
const WARMING = "It was a dark night,";
const PARAMS = { temperature: 1 };
const STEPS = 24;
const TIMINGS = 4;

const load = async (options) => (await import("/dist/tokenstep.mjs")).load(options);

/** The peers have no tokenizer, or are not charged for it. */
export async function describeModel() {
  const engine = await load({ model: MODEL });
  const [prompt, warming] = [PROMPT, WARMING].map((text) => [...engine.encode(text)]);
  return { prompt, warming, weights: engine.weights };
}

async function warmEngine(options) {
  const engine = await load(options);
  // The hash is otherwise left to idle turns, which would fall among the timings.
  void engine.model.sha256;
  let seed = 0;
  await warmUp(() => engine.generateMany(WARMING, "temperature", PARAMS, [++seed, 99 + seed], 4));
  return engine;
}

/** A text that no cache has seen: each number gives another first token. */
const unseen = (number, ids) => [1000 + number, ...ids];

/** The mean of so many tokens. `write` continues some ids. */
async function timeToken(write, ids) {
  // All but the last token, so that each token written costs one pass through the model.
  await write(ids.slice(0, -1), 1);
  return (await time(() => write(ids, STEPS))) / STEPS;
}

/** Each way has a page of its own, so that the cache favours neither. */
export async function runs(options, way) {
  const engine = await warmEngine(options);
  const call = [PROMPT, "temperature", PARAMS];
  let made;
  const duration = await time(() => {
    made =
      way === "generateMany"
        ? engine.generateMany(...call, SEEDS, LENGTH)
        : SEEDS.map((seed) => engine.generate(...call, seed, LENGTH));
  });
  if (made.some(({ ids }) => ids.length < LENGTH)) throw new Error("A run ended early.");
  return {
    duration,
    texts: made.map(({ text }) => text),
    memory: engine.memoryBytes - engine.cacheBytes,
  };
}

/** With `weights`, the bare loop takes turns with the model, so that a slow spell falls on both. */
export async function tokens(options, { prompt }, weights) {
  const engine = await warmEngine(options);
  const write = (start, count) => {
    const ids = [...start];
    for (let i = 0; i < count; i++) ids.push(engine.step(ids, "top-p", { p: 0.9 }, 42).id);
  };
  write(prompt, STEPS);
  const timeBareLoop = weights && (await bareLoopOver(weights, STEPS));
  const limit = [];
  const token = await repeat(TIMINGS, async (i) => {
    if (timeBareLoop) limit.push(await timeBareLoop());
    return timeToken(write, unseen(i, prompt));
  });
  return { token, limit };
}

export async function scoring(options) {
  const engine = await warmEngine(options);
  const story = engine.encode(STORY.repeat(20)).subarray(0, SCORED);
  engine.score(story.subarray(0, 16));
  const [read, scored] = [unseen(0, story), unseen(1, story)];
  return {
    reading: await time(() => engine.readAhead(read, SCORED)),
    scoring: await time(() => engine.score(scored)),
  };
}

/** `plan` says whether to time `runs`, `tokens` or both. */
export async function onnx(variant, { prompt, warming }, plan) {
  const { idsAfter, manyAfter } = await startOnnx("subwords", variant);
  await warmUp(() => manyAfter(warming, 2, RUNS));
  const [alone, batch] = [await idsAfter(prompt, 3), await manyAfter(prompt, 3, RUNS)];
  if (batch.some((ids) => `${ids}` !== `${alone}`))
    throw new Error(`ONNX Runtime's batch gave ${batch.join("; ")} in place of ${alone}.`);
  return {
    duration: plan.runs && (await time(() => manyAfter(prompt, LENGTH, RUNS))),
    token: await repeat(plan.tokens ? 2 : 0, (i) => timeToken(idsAfter, unseen(i, prompt))),
  };
}

/** Its server puts the requests that it has at one time into one batch. */
export async function wllama() {
  const download = fetch(MODEL).then((response) => response.blob());
  const settings = { ...wllamaSettings(false, "f32"), n_parallel: RUNS, kv_unified: false };
  const runtime = await startWllama(download, { ...settings, n_ctx: 256 * RUNS });
  const sampling = { temperature: 1, top_k: 0, top_p: 1, min_p: 0, ignore_eos: true };
  const write = async (count) => {
    const request = { prompt: PROMPT, max_tokens: count, ...sampling };
    const all = await Promise.all(
      SEEDS.map((seed) => runtime.createCompletion({ ...request, seed })),
    );
    if (all.some(({ timings }) => timings.predicted_n !== count))
      throw new Error("wllama did other work than it was asked to.");
  };
  // This leaves the prompt in each slot's cache, so it is not charged for reading it twenty times.
  await write(2);
  return time(() => write(LENGTH));
}
