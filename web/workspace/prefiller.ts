// Reads texts into a large model in the background, for views that need a table of them.

import { nextTurn } from "../base/turns.ts";
import type { Steps } from "./jobs.ts";
import type { Draw, Origin, Run } from "./run.ts";
import type { Stepper } from "./stepper.ts";

/** It asks for a table that nobody waits for yet. */
const PREFETCH = "prefetch";

export class Prefiller {
  /** Grows whenever a text has been read, so that a memo can tell. */
  version = 0;
  /** By who asked. A later request takes the place of an earlier one, as each keystroke's does. */
  readonly #requests = new Map<string, { origin: Origin; last: Draw | undefined; steps: Steps }>();
  /** Their error is left for the step itself to meet and report. */
  readonly #failed = new WeakSet<Draw | Origin>();
  readonly #stepper: Stepper;
  readonly #onRead: () => void;
  #isWorking = false;

  constructor(stepper: Stepper, onRead: () => void) {
    this.#stepper = stepper;
    this.#onRead = onRead;
  }

  get isWorking(): boolean {
    return this.#isWorking;
  }

  /** Whether the table after `last` can be had at once. If not, it is on its way. */
  has(asker: string, origin: Origin, last: Draw | undefined): boolean {
    const isReady = this.#failed.has(last ?? origin) || this.#stepper.isReady(origin, last);
    if (isReady) this.#requests.delete(asker);
    else this.ask(asker, origin, last);
    return isReady;
  }

  ask(asker: string, origin: Origin, last: Draw | undefined): void {
    this.#requests.set(asker, {
      origin,
      last,
      steps: this.#stepper.prepare({ origin, tip: last }),
    });
    if (!this.#isWorking) void this.#work();
  }

  /** Makes the pass that the next click will need. */
  prefetch({ origin, tip }: Run): void {
    if (!this.#failed.has(tip ?? origin)) this.ask(PREFETCH, origin, tip);
  }

  async #work(): Promise<void> {
    this.#isWorking = true;
    while (this.#requests.size > 0) {
      await nextTurn();
      const [first] = this.#requests;
      if (!first) break;
      const [asker, { origin, last, steps }] = first;
      try {
        if (!steps.next().done) continue;
      } catch {
        this.#failed.add(last ?? origin);
      }
      this.#requests.delete(asker);
      if (asker === PREFETCH) continue;
      this.version++;
      this.#onRead();
    }
    this.#isWorking = false;
  }
}
