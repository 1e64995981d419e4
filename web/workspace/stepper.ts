// Computes steps. Logits are kept by node, so a change of settings reruns only the sampler.

import { memoFor } from "../base/memo.ts";
import type { AnyEngine, Params, Step, Summary } from "../engine/api.ts";
import type { Source } from "../sources/source.ts";
import { errorOf } from "../strings/message.ts";
import { Cursor } from "./cursor.ts";
import { takenUp } from "./ending.ts";
import { PAUSE, type Steps } from "./jobs.ts";
import type { Draw, Origin, Run } from "./run.ts";
import { paramsById, type Settings } from "./settings.ts";

/** Where a text is known beforehand, a large model gives the logits of so many steps together. */
export const STEPS_AT_A_TIME = 12;

/** Enough for a run and its four lanes. */
const KEPT_CURSORS = 8;
const KEPT_LOGITS = 2 ** 22;

/** Holds the values that were used last, up to about `capacity` and at least half of it. */
class Recent<Key, Value> {
  #young = new Map<Key, Value>();
  #old = new Map<Key, Value>();
  #load = 0;
  readonly #capacity: number;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  has(key: Key): boolean {
    return this.#young.has(key) || this.#old.has(key);
  }

  get(key: Key, size: number, make: () => Value): Value {
    const young = this.#young.get(key);
    if (young) return young;
    const value = this.#old.get(key) ?? make();
    if (this.#load >= this.#capacity / 2) {
      [this.#old, this.#young, this.#load] = [this.#young, new Map(), 0];
    }
    this.#young.set(key, value);
    this.#load += size;
    return value;
  }
}

const paramsOf = memoFor(({ origin, promptLength }: Cursor) =>
  memoFor(({ params }: Settings) => ({
    promptLength,
    ...paramsById(params, origin.source),
  })),
);

const sizeOf = ({ vocabulary }: Source): number => Math.max(vocabulary.length, 64);

/** The text that a table follows: up to `tip`, or without one the prompt. */
export type Place = Pick<Run, "origin" | "tip">;

type Start = { ids: Uint32Array; params: Params };

export class Stepper {
  readonly #cursors = new Recent<Origin, Cursor>(2 * KEPT_CURSORS);
  readonly #logits = new Recent<Draw | Origin, ArrayLike<number>>(KEPT_LOGITS);

  /** What the engine's own runs need to go on after `last`, as `stepAfter` would. */
  takeUp(origin: Origin, last: Draw | undefined, settings: Settings): Start {
    const { ids, promptLength } = this.#cursorAt(origin, last);
    const params = { promptLength, ...settings.params };
    return { ids: ids.slice(), params: takenUp(params, last, ids.length) };
  }

  /** The prompt's ids and those of the path to `last`. Valid until the next call. */
  idsTo(origin: Origin, last: Draw | undefined): Uint32Array {
    return this.#cursorAt(origin, last).ids;
  }

  /** Whether `stepAfter` would be done within about one pass of the model. */
  isReady(origin: Origin, last: Draw | undefined): boolean {
    return this.#needsNoPass(origin, last) || origin.source.isReady(this.#windowAt(origin, last));
  }

  /** Reads a large model's text, so that it `isReady`. */
  *prefill(origin: Origin, last: Draw | undefined): Steps {
    while (!this.isReady(origin, last)) {
      origin.source.prepare(this.#windowAt(origin, last));
      yield PAUSE;
    }
  }

  /**
   * Makes that last pass too, and leaves only the sampler for `stepAfter`. The places of one model
   * share their passes. One may be the next after another, which must then come before it.
   */
  *prepare(...places: Place[]): Steps {
    const due = this.#dueOf(places);
    for (const engine of new Set(due.map(({ origin }) => origin.source.engine))) {
      const own = due.filter(({ origin }) => origin.source.engine === engine);
      const size = Math.ceil(own.length / Math.ceil(own.length / engine.briefBatch));
      while (own.length > 0) yield* this.#passFor(engine, own.splice(0, size));
    }
  }

  /** The table that follows `last`, or without one the prompt. It changes no run. */
  stepAfter(origin: Origin, last: Draw | undefined, settings: Settings): Step {
    const { source } = origin;
    const sample = this.#ask(origin, last, settings, (...call) => source.engine.sample(...call));
    const cursor = this.#cursorAt(origin, last);
    const firstSeen = source.windowStart(cursor.ids.length);
    sample.notices.push(...cursor.prompt.notices);
    sample.messages.push(...cursor.prompt.messages);
    return Object.assign(sample, {
      token: source.vocabulary[sample.id] ?? "",
      windowStart: firstSeen && cursor.offsetOf(firstSeen),
    });
  }

  /** That table's draw alone, where none is shown. `id` is a token to ask about, in place of its pick. */
  summaryAfter(origin: Origin, last: Draw | undefined, settings: Settings, id?: number): Summary {
    return this.#ask(origin, last, settings, (logits, mode, params, seed, options) =>
      origin.source.engine.draw(
        logits,
        mode,
        params,
        seed,
        id === undefined ? options : { ...options, id },
      ),
    );
  }

  #ask<Result>(
    origin: Origin,
    last: Draw | undefined,
    settings: Settings,
    sampler: (...call: Required<Parameters<AnyEngine["sample"]>>) => Result,
  ): Result {
    const { problem } = origin.source;
    if (problem) throw errorOf(problem);
    const cursor = this.#cursorAt(origin, last);
    const position = cursor.ids.length;
    const params = takenUp(paramsOf(cursor)(settings), last, position);
    const logits = this.#logitsAfter(origin, last);
    return cursor.handOver((history, unchanged) =>
      sampler(logits, settings.mode, params, settings.seed, { position, history, unchanged }),
    );
  }

  *#passFor(engine: AnyEngine, places: readonly Place[]): Steps {
    const windowStarts = new Map<Draw | Origin, number>();
    for (const { origin, tip } of places) {
      const start = origin.source.windowStart(this.idsTo(origin, tip).length);
      // One token past another place needs no reading of its own, unless the window has hopped.
      const follows = tip && windowStarts.get(tip.parent ?? origin) === start;
      if (!follows) yield* this.prefill(origin, tip);
      windowStarts.set(tip ?? origin, start);
    }
    // The page has had its turns, in which it may have made a pass or freed the model.
    const due = this.#dueOf(places);
    if (due.length === 0) return;
    const all = engine.logitsMany(
      due.map(({ origin, tip }) => this.#windowAt(origin, tip).slice()),
    );
    for (const [index, { origin, tip }] of due.entries())
      this.#logits.get(tip ?? origin, sizeOf(origin.source), () => all[index] as ArrayLike<number>);
    yield PAUSE;
  }

  #dueOf(places: readonly Place[]): Place[] {
    return places.filter(({ origin, tip }) => !this.#needsNoPass(origin, tip));
  }

  /** A small model's pass is too short to count. */
  #needsNoPass(origin: Origin, last: Draw | undefined): boolean {
    return !origin.source.isLarge || this.#logits.has(last ?? origin);
  }

  #windowAt(origin: Origin, last: Draw | undefined): Uint32Array {
    const ids = this.idsTo(origin, last);
    return ids.subarray(origin.source.windowStart(ids.length));
  }

  #logitsAfter(origin: Origin, last: Draw | undefined): ArrayLike<number> {
    const { source } = origin;
    return this.#logits.get(last ?? origin, sizeOf(source), () =>
      source.logitsAfter(this.#windowAt(origin, last)),
    );
  }

  #cursorAt(origin: Origin, last: Draw | undefined): Cursor {
    const cursor = this.#cursors.get(origin, 1, () => new Cursor(origin));
    cursor.moveTo(last);
    return cursor;
  }
}
