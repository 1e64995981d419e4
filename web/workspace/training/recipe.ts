// What decides every bit of a training, and how long it takes.

import type { Curve } from "../../engine/api.ts";
import { endOfRound, TRAIN_DEFAULTS } from "../../engine/defaults.ts";
import type { Training } from "../../sources/source.ts";

export type Recipe = Omit<Training, "step">;
export type Settings = Recipe["settings"];

/** At the default size, on a laptop. A running training measures its own. */
const SECONDS_A_STEP = 0.035;

/** A text's name is no part of it. */
export const keyOf = ({ corpus, settings: { steps, seed, width, layers, window } }: Recipe) =>
  [corpus.sha256, steps, seed, width, layers, window].join(" ");

/** Its last step, or -1 before the checkpoint of step 0. */
export const reachedBy = (curve: Curve | undefined): number =>
  curve?.checkpoints.length ? curve.losses.length : -1;

/** The end of the first round that goes past `step`. */
export function endAfter({ steps }: Settings, step: number): number {
  let end = steps;
  while (end <= step) end = Math.max(1, endOfRound(end, 2));
  return end;
}

/** The matrices and the attention of each layer, for each position. */
const workOf = ({ width, layers, window }: Settings): number =>
  window * width * (layers * (12 * width + 2 * window) + 100);

export const likelySecondsAStep = (settings: Settings): number =>
  (SECONDS_A_STEP * workOf(settings)) / workOf(TRAIN_DEFAULTS);
