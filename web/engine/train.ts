import type { Curve, Train, TrainOptions, TrainSettings } from "./api.ts";

export const TRAIN_DEFAULTS = { steps: 1500, seed: "0", width: 64, layers: 2, window: 64 };

/** The step at which a round ends, counting rounds from 1. */
export const endOfRound = (steps: number, round: number): number => steps * 2 ** (round - 1);

/** A training run, which goes on into further rounds for as long as it is advanced. */
export interface Trainer {
  /** How many steps are done. */
  readonly step: number;
  /** Works for a few milliseconds, and says what that completed. Step 0 and each round's end are checkpoints. */
  advance(): "piece" | "step" | "checkpoint";
  curve(): Curve;
  /** The GGUF file of `step`. */
  model(): Uint8Array<ArrayBuffer>;
  /** All that it needs to go on with the same bits, at any time. */
  save(): Uint8Array<ArrayBuffer>;
  /** Throws if it was saved by another training. */
  restore(saved: Uint8Array): void;
}

/** Throws if the settings are bad, or the text is too short. */
export async function startTrainer(
  _text: string,
  _options: TrainSettings & Pick<TrainOptions, "signal" | "simd">,
): Promise<Trainer> {
  throw new Error("to come");
}

export const train: Train = () => Promise.reject(new Error("to come"));
