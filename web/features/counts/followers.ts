// What a count model has after one text: its context, the followers, and where the text has them.

import type { CountEngine, Place } from "../../engine/api.ts";

/** How many tokens show before those that it looks back at. */
const EARLIER = { character: 40, word: 12 };

/** The end of the text, in pieces. */
export interface Ending {
  earlier: string;
  /** What it had to leave out of its context, since nothing in the text follows the whole. */
  dropped: string;
  context: string;
  /** What the chosen follower adds. */
  added: string;
}

export interface Tally {
  times: number;
  /** Of the total. */
  share: number;
  /** After smoothing. */
  probability: number;
}

export interface Follower extends Tally {
  id: number;
  token: string;
}

export interface FollowerTable {
  total: number;
  /** How many different tokens follow the context. */
  kinds: number;
  rows: Follower[];
  chosen: Follower;
  /** Its probability with one token less of context, which interpolation mixes in. */
  shorter: number;
  /** The followers that have no row, and the tokens that never follow. */
  others: Tally & { count: number };
  unseen: Tally & { count: number };
  places: Place[];
}

const sum = (numbers: Uint32Array | Float64Array | number[]): number =>
  [...numbers].reduce((total, each) => total + each, 0);

const probabilityIn = (engine: CountEngine, ids: Uint32Array, id: number): number =>
  Math.exp(engine.logits(ids)[id] ?? -Infinity);

/** `unread` is the part of the prompt that comes before the ids. */
export function endingOf(
  { counts }: CountEngine,
  ids: Uint32Array,
  unread: string,
  id: number,
): Ending {
  const tail = ids.slice(-(counts.context + EARLIER[counts.unit]));
  const texts = counts.textsAfter(tail.length < ids.length ? "" : unread, [...tail, id]);
  const added = texts.pop() ?? "";
  const wantedFrom = Math.max(0, texts.length - counts.context);
  const usedFrom = texts.length - counts.followers(ids).context;
  return {
    earlier: (tail.length < ids.length ? "…" : unread) + texts.slice(0, wantedFrom).join(""),
    dropped: texts.slice(wantedFrom, usedFrom).join(""),
    context: texts.slice(usedFrom).join(""),
    added,
  };
}

/** The commonest `length` followers. The chosen one is the first, or else has a row in any case. */
export function followerTable(
  engine: CountEngine,
  text: Uint32Array,
  chosenId: number | undefined,
  length: number,
): FollowerTable {
  const { counts, vocabulary } = engine;
  const { context, total, ids, times, probabilities } = counts.followers(text);
  const follower = (id: number): Follower => {
    const index = ids.indexOf(id);
    const count = times[index] ?? 0;
    const probability = probabilities[index] ?? probabilityIn(engine, text, id);
    return { id, token: vocabulary[id] ?? "", times: count, share: count / total, probability };
  };
  // A row that sums up one token would hide it for nothing.
  const rows = Array.from(ids.subarray(0, ids.length > length + 1 ? length : undefined), follower);
  const id = chosenId ?? ids[0] ?? 0;
  const listed = rows.find((row) => row.id === id);
  const chosen = listed ?? follower(id);
  if (!listed) rows.splice(rows.length < ids.length ? -1 : rows.length, 1, chosen);

  const seen = rows.filter((row) => row.times > 0);
  const otherTimes = total - sum(seen.map((row) => row.times));
  const ofFollowers = sum(probabilities);
  const isUnseen = chosen.times === 0;
  return {
    total,
    kinds: ids.length,
    rows,
    chosen,
    shorter:
      context > 0
        ? probabilityIn(counts.with({ context: context - 1 }), text, id)
        : 1 / vocabulary.length,
    others: {
      count: ids.length - seen.length,
      times: otherTimes,
      share: otherTimes / total,
      probability: ofFollowers - sum(seen.map((row) => row.probability)),
    },
    unseen: {
      count: vocabulary.length - ids.length - Number(isUnseen),
      times: 0,
      share: 0,
      probability: Math.max(0, 1 - ofFollowers - (isUnseen ? chosen.probability : 0)),
    },
    places: counts.places(text, id, length + 1),
  };
}
