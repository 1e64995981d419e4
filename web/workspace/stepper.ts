// Computes steps. Logits are kept by node, so a change of settings reruns only the sampler.

import { memoFor } from "../base/memo.ts";
import type { Step } from "../engine/api.ts";
import { Cursor } from "./cursor.ts";
import type { Draw, Origin } from "./run.ts";
import { paramsById, type Setup } from "./setup.ts";

/** Enough for a run and its four lanes. */
const KEPT_CURSORS = 8;
const KEPT_LOGITS = 2 ** 21;

/** Holds the values that were used last, up to about `capacity` and at least half of it. */
class Recent<Key, Value> {
  #young = new Map<Key, Value>();
  #old = new Map<Key, Value>();
  #load = 0;
  readonly #capacity: number;

  constructor(capacity: number) {
    this.#capacity = capacity;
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

const planOf = memoFor((cursor: Cursor) =>
  memoFor(({ mode, params: given }: Setup) => {
    const { source } = cursor.origin;
    const params = { promptLength: cursor.prompt.ids.length, ...paramsById(given, source) };
    return { params, lookback: source.engine.check(mode, params).lookback };
  }),
);

export class Stepper {
  readonly #cursors = new Recent<Origin, Cursor>(2 * KEPT_CURSORS);
  readonly #logits = new Recent<Draw | Origin, ArrayLike<number>>(KEPT_LOGITS);

  /** The prompt's ids and those of the path to `last`. Valid until the next call. */
  idsTo(origin: Origin, last: Draw | undefined): Uint32Array {
    return this.#cursorAt(origin, last).ids;
  }

  /** The table that follows `last`, or without one the prompt. It changes no run. */
  stepAfter(origin: Origin, last: Draw | undefined, setup: Setup): Step {
    const { source } = origin;
    if (source.problem) throw new Error(source.problem);
    const cursor = this.#cursorAt(origin, last);
    const { params, lookback } = planOf(cursor)(setup);
    const { ids, counts } = cursor;
    const firstSeen = source.windowStart(ids.length);
    const logits = this.#logits.get(last ?? origin, Math.max(counts.length, 64), () =>
      source.logitsAfter(ids.subarray(firstSeen)),
    );
    const history = ids.subarray(Math.max(0, ids.length - lookback));
    const options = { position: ids.length, history, counts };
    const sample = source.engine.sample(logits, setup.mode, params, setup.seed, options);
    sample.notices.push(...cursor.prompt.notices);
    return Object.assign(sample, {
      token: source.vocabulary[sample.id] ?? "",
      windowStart: firstSeen && cursor.offsetOf(firstSeen),
    });
  }

  #cursorAt(origin: Origin, last: Draw | undefined): Cursor {
    const cursor = this.#cursors.get(origin, 1, () => new Cursor(origin));
    cursor.moveTo(last);
    return cursor;
  }
}
