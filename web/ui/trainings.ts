import type { Recipe } from "../workspace/training/recipe.ts";
import type { TrainingSession } from "../workspace/training/session.ts";

export interface Trainings {
  /** Undefined while there is no text. Only this one can be running. */
  readonly shown: TrainingSession | undefined;
  /** Those that were begun on this device, the latest first. */
  readonly begun: readonly Recipe[];
  /** The step of the shown training that the reader chose, and whether that is the source. */
  readonly chosen: { step: number; isSource: boolean } | undefined;
  show(recipe: Recipe): void;
  /** Runs the shown training to the end of a round. */
  start(): void;
  /** Makes a checkpoint the source, unless that is locked. */
  choose(step: number): void;
  /** Shows a training, and runs it. Resolves to whether it got to that step. */
  run(session: TrainingSession, goal: number): Promise<boolean>;
  /** One that is no longer kept is trained again. Undefined if that is paused. */
  fileAt(step: number): Promise<Uint8Array<ArrayBuffer> | undefined>;
}
