// Many runs from one text that show no tables, and change no run.

import type { Stopped } from "../engine/api.ts";
import { LARGEST_SEED } from "../engine/limits.ts";
import { hasEnded } from "./ending.ts";
import { PAUSE, type Steps } from "./jobs.ts";
import { newDraw, type Run, statsOf } from "./run.ts";
import type { Settings } from "./settings.ts";
import type { Stepper } from "./stepper.ts";

/** What one seed would draw after a text, up to an ending. */
export interface Rollout {
  seed: string;
  ids: number[];
  tokens: string[];
  /** As `generate` gives it, but for an end token. A table's tokens are set apart by spaces. */
  text: string;
  stopped: Stopped;
  /** Of each token, in nats, under the model and before any setting. */
  surprisals: number[];
}

export interface Extent {
  /** They take the place of the settings' own. */
  seeds: readonly string[];
  /** The most tokens of each. */
  length: number;
}

/** A seed and those after it. */
export const seedsFrom = (first: string, count: number): string[] =>
  Array.from({ length: count }, (_, i) => String((BigInt(first) + BigInt(i)) & LARGEST_SEED));

/** The model reads each weight once for all the seeds. */
function* ofModel(
  run: Run,
  settings: Settings,
  extent: Extent,
  stepper: Stepper,
): Steps<Rollout[]> {
  const { origin, tip } = run;
  const { source, prompt } = origin;
  yield* stepper.prefill(origin, tip);
  const { ids, params } = stepper.takeUp(origin, tip, settings);
  // Only as text can a prompt end in half of a line break.
  const start = !tip && source.read(prompt).absorbs !== null ? prompt : ids;
  const { seeds } = extent;
  const length = hasEnded(run, settings) ? 0 : extent.length;
  const slices = source.engine.generateManyInSlices(start, settings.mode, params, seeds, length);
  let slice = slices.next();
  try {
    for (; !slice.done; slice = slices.next()) yield PAUSE;
  } finally {
    slices.return([]);
  }
  return slice.value.map(({ ids, text, stopped, logProbabilities }, index) => {
    const tokens = Array.from(ids, (id) => source.vocabulary[id] as string);
    const end = stopped === "end" ? tokens.at(-1) : undefined;
    return {
      seed: seeds[index] as string,
      ids: [...ids],
      tokens,
      text: end && text.endsWith(end) ? text.slice(0, -end.length) : text,
      stopped,
      surprisals: Array.from(logProbabilities, (log) => -log),
    };
  });
}

/** A fixed table has no pass to share, and no ending. */
function* ofTable(run: Run, first: Settings, extent: Extent, stepper: Stepper): Steps<Rollout[]> {
  const all: Rollout[] = [];
  for (const seed of extent.seeds) {
    const settings = { ...first, seed };
    const made: Rollout = { seed, ids: [], tokens: [], text: "", stopped: "count", surprisals: [] };
    for (let { tip } = run; made.tokens.length < extent.length; yield PAUSE) {
      const summary = stepper.summaryAfter(run.origin, tip, settings);
      const { id } = summary;
      const token = run.origin.source.vocabulary[id] ?? "";
      tip = newDraw(tip, tip, { id, token, settings, forced: false });
      made.ids.push(id);
      made.tokens.push(token);
      made.surprisals.push(statsOf(summary).surprisal);
    }
    all.push({ ...made, text: made.tokens.join(" ") });
  }
  return all;
}

/** It pauses after each pass. */
export const rollouts: typeof ofModel = (run, ...rest) =>
  (run.origin.source.readsText ? ofModel : ofTable)(run, ...rest);
