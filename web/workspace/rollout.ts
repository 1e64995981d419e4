// Many runs from one text that show no tables, and change no run.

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
  for (let counted = 0; !slice.done; slice = slices.next()) {
    for (; counted < slice.value; counted++) yield;
    yield PAUSE;
  }
  return slice.value.map((made, index) => ({
    seed: seeds[index] as string,
    ids: [...made.ids],
    tokens: Array.from(made.ids, (id) => source.vocabulary[id] as string),
    surprisals: Array.from(made.logProbabilities, (log) => -log),
  }));
}

/** A fixed table has no pass to share, and no ending. */
function* ofTable(run: Run, first: Settings, extent: Extent, stepper: Stepper): Steps<Rollout[]> {
  const all: Rollout[] = [];
  for (const seed of extent.seeds) {
    const settings = { ...first, seed };
    const made: Rollout = { seed, ids: [], tokens: [], surprisals: [] };
    for (let { tip } = run; made.tokens.length < extent.length; yield) {
      const summary = stepper.summaryAfter(run.origin, tip, settings);
      const { id } = summary;
      const token = run.origin.source.vocabulary[id] ?? "";
      tip = newDraw(tip, tip, { id, token, settings, forced: false });
      made.ids.push(id);
      made.tokens.push(token);
      made.surprisals.push(statsOf(summary).surprisal);
    }
    all.push(made);
  }
  return all;
}

/** It yields about once for each token, pauses aside. */
export const rollouts: typeof ofModel = (run, ...rest) =>
  (run.origin.source.readsText ? ofModel : ofTable)(run, ...rest);
