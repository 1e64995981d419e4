// The command `train`.

import type { Checkpoint, Trained, TrainOptions, TrainProgress } from "../../engine/api.ts";
import { TRAIN_DEFAULTS } from "../../engine/defaults.ts";
import { train as trainOn } from "../../engine/index.ts";
import { failure, message } from "../../strings/message.ts";
import { type Command, type Options, wholeIn } from "./command.ts";
import { readCorpusAt } from "./files.ts";
import { startProgress } from "./progress.ts";
import { oneLine } from "./terminal.ts";

export const TRAIN_OPTIONS = ["steps", "rounds", "until", "width", "layers", "window"];

const grouped = (count: number): string => count.toLocaleString("en");

export function withTrainingBar<Result>(
  work: (onProgress: (progress: TrainProgress) => void) => Promise<Result>,
): Promise<Result> {
  const { show, end } = startProgress("training");
  return work(({ step, steps, loss }) =>
    show(step, steps, `step ${step} of ${steps}, ${loss.toFixed(2)} bits`),
  ).finally(end);
}

function settingsIn(options: Options): TrainOptions {
  const given = TRAIN_OPTIONS.filter((name) => name in options);
  const numbers = Object.fromEntries(given.map((name) => [name, wholeIn(options, name)]));
  return { ...numbers, seed: String(options.seed ?? TRAIN_DEFAULTS.seed) };
}

/** The transformer against the best count model, on the same passages. */
function scoreLines({ baselines, checkpoints, overfitsAfter }: Trained): string[] {
  const { step, seen, unseen } = checkpoints.at(-1) as Checkpoint;
  const best = Math.min(...baselines.counts);
  const rows: [string, number][] = [
    ["Transformer, on seen text", seen],
    ["Transformer, on unseen text", unseen],
    [`Counts looking back ${baselines.counts.indexOf(best)}, on unseen text`, best],
    ["An even guess", baselines.guessing],
  ];
  return [
    `Bits a character at step ${grouped(step)}, where fewer are better:`,
    ...rows.map(([name, bits]) => `  ${name.padEnd(40)}${bits.toFixed(3).padStart(6)}`),
    message(unseen < best ? "transformerLeads" : "countsLead").text,
    ...(overfitsAfter === null ? [] : [message("overfitsFrom", { step: overfitsAfter }).text]),
  ];
}

export const train: Command = async ({ words, options, write }) => {
  const [file] = words;
  if (file === undefined || words.length > 1 || !write) throw failure("trainUsage");
  const settings = settingsIn(options);
  const { name, sha256, text } = await readCorpusAt(file);
  const trained = await withTrainingBar((onProgress) => trainOn(text, { ...settings, onProgress }));
  const { model, losses, ...results } = trained;
  await write(model);
  const lines = [
    `Trained ${grouped(trained.weights)} weights on ${name} for ${grouped(losses.length)} steps.`,
    ...scoreLines(trained),
    `Wrote ${options.out}, with SHA-256 ${trained.sha256}`,
  ];
  return { text: lines.map(oneLine).join("\n"), json: { corpus: { name, sha256 }, ...results } };
};
