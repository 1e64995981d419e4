// One training: it runs in slices beside the workspace's jobs, and keeps what it needs to go on.

import { nextTurn } from "../../base/turns.ts";
import type { Curve } from "../../engine/api.ts";
import { Digest } from "../../engine/digest.ts";
import { startTrainer, type Trainer } from "../../engine/train.ts";
import { type Message, messageOf } from "../../strings/message.ts";
import { Pace } from "./pace.ts";
import { endAfter, keyOf, type Recipe, reachedBy } from "./recipe.ts";

const SLICE_MILLISECONDS = 10;
/** Beyond this its earliest files go, which are the quickest to make again. */
const MOST_FILE_BYTES = 96 * 2 ** 20;
const HASHED_AT_ONCE = 2 ** 19;

type Bytes = Uint8Array<ArrayBuffer>;

export interface Progress {
  readonly curve: Curve;
  /** Of each checkpoint's file, by step. */
  readonly hashes: Readonly<Record<number, string>>;
}

/** Anything in it may be gone later. Training again then gives the same. It never throws. */
export interface TrainingStore {
  progressOf(key: string): Promise<Progress | undefined>;
  stateOf(key: string): Promise<Uint8Array | undefined>;
  fileWith(sha256: string): Promise<Bytes | undefined>;
  keepFile(sha256: string, file: Bytes): Promise<void>;
  dropFile(sha256: string): Promise<void>;
  /** Resolves to whether that would outlive a reload. */
  keep(key: string, progress: Progress, state: Iterable<Bytes>): Promise<boolean>;
}

async function hashOf(file: Bytes): Promise<string> {
  const digest = new Digest();
  for (let start = 0; start < file.length; start += HASHED_AT_ONCE)
    await digest.add(file.subarray(start, start + HASHED_AT_ONCE));
  await digest.caughtUp();
  return digest.finish();
}

const isFurther = (curve: Curve, other: Curve | undefined): boolean =>
  reachedBy(curve) > reachedBy(other);

export class TrainingSession {
  readonly recipe: Recipe;
  readonly key: string;
  readonly pace: Pace;
  /** Steps whose files a source needs, checkpoints or not. */
  readonly wanted = new Set<number>();
  /** The step that it is running to. */
  goal: number | undefined;
  /** Why it last stopped by itself. */
  problem: Message | undefined;
  /** Whether a reload would lose it. */
  isAtRisk = false;
  readonly #store: TrainingStore;
  readonly #changed: (isProgress: boolean) => void;
  #progress: Progress | undefined;
  #trainer: Trainer | undefined;
  #stop: AbortController | undefined;
  #running: Promise<unknown>;

  constructor(recipe: Recipe, store: TrainingStore, changed: (isProgress: boolean) => void) {
    this.recipe = recipe;
    this.key = keyOf(recipe);
    this.pace = new Pace(recipe.settings);
    this.#store = store;
    this.#changed = changed;
    this.#running = this.catchUp();
  }

  /** The furthest that it has come, even while it goes over old ground for a file that is gone. */
  get curve(): Curve | undefined {
    const trainer = this.#trainer;
    if (this.#progress && trainer && trainer.step > this.#progress.curve.losses.length)
      this.#progress = { ...this.#progress, curve: trainer.curve() };
    return this.#progress?.curve;
  }

  get step(): number {
    if (this.goal !== undefined && this.#trainer) return this.#trainer.step;
    return this.curve?.losses.length ?? 0;
  }

  /** The end of the round that it is in, or of the next. */
  get nextEnd(): number {
    return endAfter(this.recipe.settings, reachedBy(this.curve));
  }

  get isBetweenRounds(): boolean {
    const reached = reachedBy(this.curve);
    return endAfter(this.recipe.settings, reached - 1) === reached;
  }

  hashAt(step: number): string | undefined {
    return this.#progress?.hashes[step];
  }

  /** Resolves to whether it made the file of `goal`. It starts over for one that it has passed. */
  run(goal: number, text: () => Promise<string>): Promise<boolean> {
    this.#stop?.abort();
    const stop = new AbortController();
    [this.#stop, this.goal, this.problem] = [stop, goal, undefined];
    const running = this.#running
      .then(() => this.#runTo(goal, text, stop.signal))
      .catch((error) => {
        this.#trainer = undefined;
        if (!stop.signal.aborted) this.problem = messageOf(error);
        return false;
      })
      .finally(() => {
        if (this.#stop === stop) this.#stop = this.goal = undefined;
        this.#changed(false);
      });
    this.#running = running;
    this.#changed(false);
    return running;
  }

  /** It counts as running until its state is kept. */
  pause(): void {
    this.#stop?.abort();
  }

  /** Takes up what an earlier visit or another tab has kept, if that is further. */
  async catchUp(): Promise<Progress | undefined> {
    const kept = await this.#store.progressOf(this.key);
    if (kept && isFurther(kept.curve, this.curve)) {
      this.#progress = kept;
      this.#changed(false);
    }
    return kept;
  }

  async fileAt(step: number): Promise<Bytes | undefined> {
    if (!this.hashAt(step)) await this.catchUp();
    const sha256 = this.hashAt(step);
    return sha256 ? this.#store.fileWith(sha256) : undefined;
  }

  async #runTo(goal: number, text: () => Promise<string>, signal: AbortSignal): Promise<boolean> {
    if (await this.fileAt(goal)) return true;
    const trainer = await this.#trainerBefore(goal, text, signal);
    this.#trainer = trainer;
    this.#changed(false);
    await nextTurn();
    let lastStepAt = performance.now();
    while (!signal.aborted) {
      const [start, from] = [performance.now(), trainer.step];
      let needsFile = false;
      while (!needsFile && performance.now() < start + SLICE_MILLISECONDS) {
        const done = trainer.advance();
        const isWanted = (): boolean => trainer.step >= goal || this.wanted.has(trainer.step);
        needsFile = done === "checkpoint" || (done === "step" && isWanted());
      }
      if (needsFile) await this.#keepCheckpoint(trainer);
      if (needsFile && trainer.step >= goal) return true;
      if (needsFile || trainer.step > from) this.#changed(!needsFile);
      if (trainer.step > from) {
        const now = performance.now();
        this.pace.noteStep((now - lastStepAt) / 1000 / (trainer.step - from));
        lastStepAt = now;
      }
      await nextTurn();
    }
    await this.#keep(trainer);
    return false;
  }

  /** The nearest to `goal`: the one at hand, one from a kept state, or a new one. */
  async #trainerBefore(goal: number, text: () => Promise<string>, signal: AbortSignal) {
    const kept = (await this.catchUp())?.curve;
    if (this.#trainer && reachedBy(this.#trainer.curve()) >= goal) this.#trainer = undefined;
    const trainer =
      this.#trainer ?? (await startTrainer(await text(), { ...this.recipe.settings, signal }));
    const isNearer = kept && reachedBy(kept) < goal && isFurther(kept, trainer.curve());
    const state = isNearer && (await this.#store.stateOf(this.key));
    // A damaged state is refused, and then costs only time.
    try {
      if (state) trainer.restore(state);
    } catch {}
    return trainer;
  }

  async #keepCheckpoint(trainer: Trainer): Promise<void> {
    await nextTurn();
    const file = await trainer.model();
    const sha256 = await hashOf(file);
    const [curve, known] = [trainer.curve(), this.#progress?.curve];
    const crowdedOut = curve.checkpoints.at(-1 - Math.ceil(MOST_FILE_BYTES / file.length));
    if (crowdedOut) await this.#store.dropFile(this.hashAt(crowdedOut.step) ?? "");
    await this.#store.keepFile(sha256, file);
    this.#progress = {
      curve: known && isFurther(known, curve) ? known : curve,
      hashes: { ...this.#progress?.hashes, [trainer.step]: sha256 },
    };
    await this.#keep(trainer);
  }

  async #keep(trainer: Trainer): Promise<void> {
    const [curve, hashes] = [trainer.curve(), this.#progress?.hashes];
    const kept = await this.#store.progressOf(this.key);
    if (!hashes || (kept && isFurther(kept.curve, curve))) return;
    this.isAtRisk = !(await this.#store.keep(this.key, { curve, hashes }, trainer.save()));
  }
}
