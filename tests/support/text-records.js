// Records of runs on counts and on trained models, written from docs/formats.md.

import { createHash } from "node:crypto";
import { createRequire } from "node:module";
import { inProject } from "./files.js";
import { seedFor } from "./homework.js";

export const { count, train } = createRequire(import.meta.url)(inProject("dist/tokenstep.mjs"));

export const sha256Of = (content) => createHash("sha256").update(content).digest("hex");

/** No run of these tests comes near it, so wherever it turns up, the text has gone. */
export const SECRET = "QXZJ QXZJ";

const ANIMALS = ["cat", "dog", "hen", "fox", "owl"];
const sentence = (i) => `the ${ANIMALS[i % 5]} saw the ${ANIMALS[(i * i) % 3]} near a café.\n`;

/** Of about so many characters. */
export const textOfLength = (length) =>
  Array.from({ length: Math.ceil(length / 33) }, (_, i) => sentence(i)).join("") + SECRET;

export const SHORT = textOfLength(6000);
export const LONG = textOfLength(30_000);

export const SMALL_TRAINING = { steps: 20, seed: "7", width: 16, layers: 1, window: 8 };

const PLAIN = { mode: "temperature", params: { temperature: 1 } };
const PROMPT = "the ";
const STEPS = 12;

/** These two give a source, as a record names it, with its engine and its text. */
export async function counted(text, { name = "zoo.txt", ...changes } = {}) {
  const counting = { unit: "character", context: 2, smoothing: 0, ...changes };
  const source = { kind: "counts", corpus: { name, sha256: sha256Of(text) }, ...counting };
  return { source, text, engine: await count(text, counting) };
}

export async function trainedOn(text, load, step = SMALL_TRAINING.steps) {
  const { model } = await train(text, { ...SMALL_TRAINING, until: step });
  const corpus = { name: "zoo.txt", sha256: sha256Of(text) };
  const trained = { corpus, settings: SMALL_TRAINING, step };
  const engine = await load({ model });
  const source = { kind: "model", name: engine.model.name, sha256: sha256Of(model), trained };
  return { source, text, engine, model };
}

export function runOn({ source, engine }, seed = "1", steps = STEPS) {
  const setup = { ...PLAIN, seed };
  const { ids } = engine.generate(PROMPT, setup.mode, setup.params, seed, steps);
  const tokens = Array.from(ids, (id) => engine.vocabulary[id]);
  const segments = steps > 0 ? [{ parent: null, setup, tokens }] : [];
  return { source, setup, segments, tip: steps > 0 ? 0 : null };
}

export const holding = ({ text }) => ({ corpora: { [sha256Of(text)]: { text } } });

export const recordOn = (made, keys = {}) =>
  JSON.stringify({
    format: "tokenstep-run",
    version: 2,
    prompt: PROMPT,
    main: runOn(made),
    lanes: [],
    ...keys,
  });

export function assignmentOn(made, keys) {
  const main = runOn(made, "1", 0);
  const { source, setup } = main;
  const assignment = { task: "Go on.", questions: [], steps: STEPS, prompt: PROMPT, source, setup };
  return recordOn(made, { assignment, student: "", answers: [], main, ...keys });
}

export const submissionOn = (made, student, keys) =>
  assignmentOn(made, { student, main: runOn(made, seedFor(student)), ...keys });
