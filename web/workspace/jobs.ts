// Long work, done in slices on the main thread: course hosts allow neither threads nor workers.

const SLICE_MILLISECONDS = 10;

/** What a job yields to give the page its turn, in the middle of one unit of its work. */
export const PAUSE = Symbol();
export type Steps<Result = void> = Generator<typeof PAUSE | undefined, Result>;

interface Job {
  steps: Iterator<unknown>;
  settle(): void;
}

/** Jobs run in the order they came, so rapid clicks all count. */
export class Jobs {
  #queue: Job[] = [];
  #wakeUp: MessageChannel | undefined;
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

  /** `steps` yields about `length` times, pauses aside. Resolves when it ends, fails or is stopped. */
  add(steps: Iterator<unknown>, length: number): Promise<void> {
    return new Promise((settle) => {
      const wasIdle = this.#queue.length === 0;
      if (wasIdle) this.#done = this.#total = 0;
      this.#total += Math.max(1, length);
      this.#queue.push({ steps, settle });
      if (wasIdle) this.#work();
    });
  }

  stop(): void {
    this.#sleep();
    for (const job of this.#queue.splice(0)) job.settle();
  }

  #work(): void {
    const deadline = performance.now() + SLICE_MILLISECONDS;
    this.#isWorking = true;
    try {
      for (let job = this.#queue[0]; job && !this.#isHeldBack(); job = this.#queue[0]) {
        const { done, value } = job.steps.next();
        // A listener may have stopped the job from inside its own step.
        if (done && this.#queue[0] === job) this.#queue.shift()?.settle();
        if (done) continue;
        if (value !== PAUSE) this.#done++;
        if (performance.now() > deadline && (value === PAUSE || this.#done < this.#total)) break;
      }
    } catch (error) {
      this.stop();
      this.#onError(error);
    }
    this.#sleep();
    if (this.#queue.length > 0) {
      // A hidden tab holds a timer back for a second or more, but not a message.
      this.#wakeUp = new MessageChannel();
      this.#wakeUp.port1.onmessage = () => this.#work();
      this.#wakeUp.port2.postMessage(0);
    }
    this.#onProgress();
    this.#isWorking = false;
  }

  #sleep(): void {
    if (!this.#wakeUp) return;
    this.#wakeUp.port1.onmessage = null;
    this.#wakeUp.port1.close();
    this.#wakeUp = undefined;
  }
}
