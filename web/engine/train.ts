// Trains a transformer on a text, in an instance of the module of its own.

import { sha256 } from "hash-wasm";
import { blobOf, turnTaker } from "../base/turns.ts";
import { message } from "../strings/message.ts";
import type { Checkpoint, Curve, Train, TrainOptions, TrainSettings } from "./api.ts";
import type { Bindings } from "./bindings.ts";
import { checkIndex, checkOptions, checkSeed, refuse } from "./checks.ts";
import { cleanCorpus, feedCorpus } from "./corpus.ts";
import { endOfRound, TRAIN_DEFAULTS } from "./defaults.ts";
import { given } from "./given.ts";
import { startInstance } from "./instance.ts";
import { MOST_ROUNDS, MOST_STEPS } from "./limits.ts";

/** A training run, which goes on into further rounds for as long as it is advanced. */
export interface Trainer {
  /** How many steps are done. */
  readonly step: number;
  /** Of the last step's batch, in bits a character. */
  readonly loss: number;
  /** Works for a few milliseconds, and says what that completed. Step 0 and each round's end are checkpoints. */
  advance(): "piece" | "step" | "checkpoint";
  curve(): Curve;
  /** The GGUF file of `step`. It must not be advanced meanwhile, nor between the pieces of `save`. */
  model(): Promise<Uint8Array<ArrayBuffer>>;
  /** All that it needs to go on with the same bits, at any time, in pieces that `restore` takes joined. */
  save(): Iterable<Uint8Array<ArrayBuffer>>;
  /** Throws if it was saved by another training. */
  restore(saved: Uint8Array): void;
}

const PROGRESS = ["piece", "step", "checkpoint"] as const;

function* piecesFrom(pieceAt: Bindings["saveTraining"]): Generator<Uint8Array<ArrayBuffer>> {
  for (let index = 0; ; index++) {
    const piece = pieceAt(index);
    if (piece.length === 0) return;
    yield piece;
  }
}

/** Throws if the settings are bad, or the text is too short. */
export async function startTrainer(
  unchecked: string,
  options: TrainSettings & Pick<TrainOptions, "signal" | "simd">,
): Promise<Trainer> {
  const setting = (key: keyof TrainSettings): unknown =>
    options[key] === undefined ? TRAIN_DEFAULTS[key] : options[key];
  const seed = checkSeed(setting("seed"));
  const { text } = await cleanCorpus(unchecked, options.signal);
  const { bindings } = await startInstance(options.simd ?? true);
  const shape = [
    given(setting("width")),
    given(setting("layers")),
    given(setting("window")),
  ] as const;
  bindings.openTraining(given(setting("steps")), seed, ...shape, text.length);
  await feedCorpus(text, bindings.feedTraining, bindings.finishTraining, options.signal);
  return {
    get step() {
      return bindings.trainingStep().step;
    },
    get loss() {
      return bindings.trainingStep().loss;
    },
    advance: () => PROGRESS[bindings.advanceTraining()],
    curve: bindings.trainingCurve,
    async model() {
      const file = await blobOf(piecesFrom(bindings.trainedModel));
      return new Uint8Array(await file.arrayBuffer());
    },
    save: () => piecesFrom(bindings.saveTraining),
    restore: bindings.restoreTraining,
  };
}

export const train: Train = async (text, unchecked) => {
  const keys = [...Object.keys(TRAIN_DEFAULTS), "rounds", "until"];
  const options: TrainOptions = checkOptions(unchecked, keys);
  const { steps: perRound = TRAIN_DEFAULTS.steps, rounds = 1, until, onProgress } = options;
  if (!(Number.isInteger(rounds) && rounds >= 1 && rounds <= MOST_ROUNDS))
    refuse("rounds", message("wholeFromTo", { least: 1, most: MOST_ROUNDS }), rounds);
  if (until !== undefined) checkIndex("until", until, MOST_STEPS);
  const trainer = await startTrainer(text, options);
  const steps = until ?? endOfRound(perRound, rounds);
  const takeTurn = turnTaker(options.signal);
  let checkpoint: Checkpoint | undefined;
  while (!checkpoint || trainer.step < steps) {
    const progress = trainer.advance();
    if (progress === "checkpoint") checkpoint = trainer.curve().checkpoints.at(-1);
    if (progress !== "piece" && checkpoint && trainer.step > 0)
      onProgress?.({ step: trainer.step, steps, loss: trainer.loss, checkpoint });
    await takeTurn();
  }
  const model = await trainer.model();
  return { ...trainer.curve(), model, sha256: await sha256(model) };
};
