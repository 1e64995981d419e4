// Long work, done in slices on the main thread: course hosts allow neither threads nor workers.

import { nextTurn } from "../base/turns.ts";

const SLICE_MILLISECONDS = 10;

/** What a job yields to give the page its turn, in the middle of one unit of its work. */
export const PAUSE = Symbol();
export type Steps<Result = void> = Generator<typeof PAUSE | undefined, Result>;

/** Jobs run in the order they came, so rapid clicks all count. */
export class Jobs {
  #queue: { steps: Iterator<unknown>; settle(result?: unknown): void }[] = [];
  /** The turn that the next slice waits for. */
  #turn: Promise<void> | undefined;
  /** The turn, if a job has asked to wait for it. */
  #rest: Promise<void> | undefined;
  #isWorking = false;
  #done = 0;
  #total = 0;
  readonly #onProgress: () => void;
  readonly #onError: (error: unknown) => void;
  readonly #isHeldBack: () => boolean;

  /** While `isHeldBack`, it leaves the time to other work. */
  constructor(onProgress: () => void, onError: (error: unknown) => void, isHeldBack = () => false) {
    this.#isHeldBack = isHeldBack;
    this.#onProgress = onProgress;
    this.#onError = onError;
  }

  /** From 0 to 1, or undefined when idle. */
  get progress(): number | undefined {
    return this.#queue.length > 0 ? Math.min(1, this.#done / this.#total) : undefined;
  }

  /** Whether the caller is inside a slice, and so is a job's doing rather than a person's. */
  get isWorking(): boolean {
    return this.#isWorking;
  }

  get isResting(): boolean {
    return !!this.#rest;
  }

  /**
   * `steps` yields about `length` times, pauses aside, and rests until any promise that it yields is
   * resolved. A failure or a stop gives no result.
   */
  add<Result>(steps: Iterator<unknown, Result>, length: number): Promise<Result | undefined> {
    return new Promise((settle) => {
      const wasIdle = this.#queue.length === 0;
      if (wasIdle) this.#done = this.#total = 0;
      this.#total += Math.max(1, length);
      this.#queue.push({ steps, settle });
      if (wasIdle) this.#work();
    });
  }

  stop(): void {
    this.#turn = this.#rest = undefined;
    for (const job of this.#queue.splice(0)) job.settle();
  }

  #work(): void {
    const deadline = performance.now() + SLICE_MILLISECONDS;
    [this.#isWorking, this.#rest] = [true, undefined];
    try {
      for (let job = this.#queue[0]; job && !this.#isHeldBack(); job = this.#queue[0]) {
        const { done, value } = job.steps.next();
        // A listener may have stopped the job from inside its own step.
        if (done && this.#queue[0] === job) this.#queue.shift()?.settle(value);
        if (done) continue;
        if (value !== PAUSE) this.#done++;
        if (value instanceof Promise && this.#queue[0] === job) {
          this.#rest = value;
          break;
        }
        if (performance.now() > deadline && (value === PAUSE || this.#done < this.#total)) break;
      }
    } catch (error) {
      this.stop();
      this.#onError(error);
    }
    const turn = this.#queue.length > 0 ? (this.#rest ?? nextTurn()) : undefined;
    this.#turn = turn;
    void turn?.then(() => turn === this.#turn && this.#work());
    this.#onProgress();
    this.#isWorking = false;
  }
}
