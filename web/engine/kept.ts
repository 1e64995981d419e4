// What the module keeps between calls, so that long work need not start again at each one.

import { memoFor } from "../base/memo.ts";
import { message } from "../strings/message.ts";
import type { Bindings } from "./bindings.ts";
import { checkIds, checkIndex, refuse } from "./checks.ts";

export interface Job<Slice> {
  /** Makes up to so many passes or rounds. */
  advance(size: number): Slice;
  release(): void;
}

/** Over all engines, since those that count one text share an instance. */
let count = 0;

/** Gives a function that starts a job under a number of its own. */
export function jobsIn(bindings: Bindings): <Slice>(start: (job: number) => void) => Job<Slice> {
  // A generator that is dropped half way never releases its job.
  const dropped = new FinalizationRegistry((number: number) => bindings.release(number));
  return <Slice>(start: (job: number) => void) => {
    const number = ++count;
    start(number);
    const job: Job<Slice> = {
      advance: (size) => bindings.advance(number, size) as Slice,
      release() {
        dropped.unregister(job);
        bindings.release(number);
      },
    };
    dropped.register(job, number, job);
    return job;
  };
}

/** For a run and its four lanes, each with a pattern, and a few more. */
const KEPT_TEXTS = 16;

interface KeptText {
  number: number;
  byteOffset: number;
  vocabulary: number;
  /** How many of its ids are known to be the caller's. */
  length: number;
}

/** Gives checked ids, or if the caller says how many are `unchanged`, the number of a kept text. */
function keptTexts(
  revise: Bindings["revise"],
): (
  argument: string,
  value: unknown,
  vocabulary: number,
  unchanged: unknown,
) => ArrayLike<number> | number {
  const byBuffer = new WeakMap<ArrayBufferLike, KeptText>();
  /** The one that was used longest ago comes first. */
  const recent = new Set<KeptText>();

  function textFor({ buffer, byteOffset }: Uint32Array, vocabulary: number): KeptText {
    const known = byBuffer.get(buffer);
    const isKept = known !== undefined && recent.has(known);
    const [oldest] = recent;
    const old = isKept ? known : recent.size === KEPT_TEXTS ? oldest : undefined;
    const isSame = isKept && known.byteOffset === byteOffset && known.vocabulary === vocabulary;
    const number = old?.number ?? recent.size;
    const text = isSame ? known : { number, byteOffset, vocabulary, length: 0 };
    if (old) recent.delete(old);
    recent.add(text);
    byBuffer.set(buffer, text);
    return text;
  }

  return (argument, value, vocabulary, unchanged) => {
    const ids = checkIds(argument, value, vocabulary);
    if (unchanged === undefined) return ids;
    if (!(ids instanceof Uint32Array)) refuse(argument, message("besideUnchanged"), value);
    const claimed = checkIndex("unchanged", unchanged, ids.length);
    const text = textFor(ids, vocabulary);
    text.length = Math.min(text.length, claimed);
    revise(text.number, text.length, ids.subarray(text.length), vocabulary, argument);
    text.length = ids.length;
    return text.number;
  };
}

/** One for each instance. */
export const textsIn = memoFor(keptTexts);
