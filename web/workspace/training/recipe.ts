// What decides every bit of a training, and where its rounds end.

import type { Curve } from "../../engine/api.ts";
import { endOfRound } from "../../engine/defaults.ts";
import type { Training } from "../../sources/source.ts";

export type Recipe = Omit<Training, "step">;
export type Settings = Recipe["settings"];

/** A text's name is no part of it. */
export const keyOf = ({ corpus, settings: { steps, seed, width, layers, window } }: Recipe) =>
  [corpus.sha256, steps, seed, width, layers, window].join(" ");

/** What the names of its files start with. */
export const stemOf = ({ corpus }: Recipe): string =>
  (corpus.name.replace(/\.\w{1,4}$/, "").match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["text"])
    .join("-")
    .slice(0, 60);

export const fileNameOf = (trained: Training): string =>
  `${stemOf(trained)}-step-${trained.step}.gguf`;

/** Its last step, or -1 before the checkpoint of step 0. */
export const reachedBy = (curve: Curve | undefined): number =>
  curve?.checkpoints.length ? curve.losses.length : -1;

/** The end of the first round that goes past `step`. */
export function endAfter({ steps }: Settings, step: number): number {
  let end = steps;
  while (end <= step) end = Math.max(1, endOfRound(end, 2));
  return end;
}
