// How surprising each token of a prompt is. Nothing waits for it, so it is found in the background.

import type { Tokenized } from "../engine/api.ts";
import { Jobs } from "./jobs.ts";
import type { Origin } from "./run.ts";

/** Of a longer prompt, only this many of the last UTF-16 units are shown and scored. */
export const LONGEST_SHOWN_PROMPT = 5000;
/** A large model takes milliseconds over each token, so it scores only the last so many. */
const MOST_SCORED_IF_LARGE = 64;
const CHARACTERS_AT_A_TIME = 16;

export interface PromptScore extends Pick<Tokenized, "ids" | "offsets"> {
  origin: Origin;
  /** By index, in nats. NaN for the first token, and for any that is not shown. */
  surprisals: Float64Array;
}

export class PromptScores {
  readonly #jobs: Jobs;
  #asked: Origin | undefined;
  #last: PromptScore | undefined;

  /** A large model scores nothing while `isBusy`. */
  constructor(onScored: () => void, onError: (error: unknown) => void, isBusy: () => boolean) {
    const isHeldBack = (): boolean => !!this.#asked?.source.isLarge && isBusy();
    const onProgress = (): unknown => this.#jobs.progress === undefined && onScored();
    this.#jobs = new Jobs(onProgress, onError, isHeldBack);
  }

  /** Undefined until it is known, and for a source that reads no text. */
  of(origin: Origin): PromptScore | undefined {
    if (origin !== this.#asked) {
      this.#asked = origin;
      this.#jobs.stop();
      if (origin.source.score) void this.#jobs.add(this.#score(origin), Infinity);
    }
    return this.#last?.origin === origin ? this.#last : undefined;
  }

  *#score(origin: Origin): Generator<void> {
    const { source, prompt } = origin;
    const { ids, offsets } = source.read(prompt);
    const surprisals = new Float64Array(ids.length).fill(Number.NaN);
    const firstShown = source.isLarge
      ? ids.length - MOST_SCORED_IF_LARGE
      : offsets.findIndex((at) => at >= prompt.length - LONGEST_SHOWN_PROMPT);
    const stride = source.isLarge ? source.engine.briefBatch : CHARACTERS_AT_A_TIME;
    let start = Math.max(1, firstShown);
    // A keystroke leaves most of the last prompt's scores true.
    const last = this.#last?.origin.source === source ? this.#last : undefined;
    const changedAt = ids.findIndex((id, index) => id !== last?.ids[index]);
    for (const shared = changedAt < 0 ? ids.length : changedAt; start < shared; start++) {
      const known = last?.surprisals[start] ?? Number.NaN;
      if (Number.isNaN(known)) break;
      surprisals[start] = known;
    }
    while (start < ids.length) {
      const first = source.windowStart(start);
      const before = ids.subarray(first, start);
      while (!source.isReady(before)) yield source.prepare(before);
      let end = start + stride;
      // After a hop there is a window to read, which takes slices of its own.
      while (source.isLarge && source.windowStart(end - 1) > first) end--;
      const logs = source.score?.(ids.subarray(first, end), start - first);
      surprisals.set(logs?.map((log) => -log) ?? [], start);
      start = end;
      yield;
    }
    this.#last = { origin, ids, offsets, surprisals };
  }
}
