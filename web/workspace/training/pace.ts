// How long a training's steps take.

import { TRAIN_DEFAULTS } from "../../engine/defaults.ts";
import type { Settings } from "./recipe.ts";

/** At the default size, on a laptop. */
const SECONDS_A_STEP = 0.025;
/** Until so many steps are measured, the guess stands: the first ones run on cold code. */
const GUESSES = 20;
const MOST_MEASURED = 100;
/** What checkpoints and renders add to the usual step, over a whole round. */
const OVERHEAD = 1.2;

/** The matrices and the attention of each layer, for each position. */
const workOf = ({ width, layers, window }: Settings): number =>
  window * width * (layers * (12 * width + 2 * window) + 100);

/** It goes by the median, since a step with a checkpoint takes many times as long, and those crowd the start. */
export class Pace {
  readonly #seconds: number[];

  constructor(settings: Settings) {
    const guess = (SECONDS_A_STEP * workOf(settings)) / workOf(TRAIN_DEFAULTS);
    this.#seconds = Array.from({ length: GUESSES }, () => guess);
  }

  noteStep(seconds: number): void {
    if (this.#seconds.push(seconds) > MOST_MEASURED) this.#seconds.shift();
  }

  secondsFor(steps: number): number {
    const sorted = this.#seconds.toSorted((a, b) => a - b);
    return OVERHEAD * steps * (sorted[sorted.length >> 1] ?? 0);
  }
}
