// What the tries of one row said, and how well each way of choosing among them does.

import { largestGroups } from "../../base/groups.ts";
import { memo } from "../../base/memo.ts";
import type { Marks } from "../../ui/tries/marking.ts";
import type { Try } from "../../workspace/tries/cache.ts";
import { type Candidate, WAYS } from "../../workspace/tries/choosing.ts";
import type { Mark } from "../../workspace/tries/marks.ts";

export interface Marked extends Candidate, Mark {
  made: Try;
}

export type Way = keyof typeof WAYS;

export interface Tally {
  /** By seed. */
  bySeed: (Marked | undefined)[];
  all: Marked[];
  right: number;
  /** The tries of each answer, commonest first. */
  answers: [Marked, ...Marked[]][];
}

export function tallyOf(tries: readonly (Try | undefined)[], marks: Marks): Tally {
  const bySeed = tries.map((made) => {
    const mark = made && marks.of(made);
    return mark && { ...mark, made, isRight: !!mark.found, logProbability: made.logProbability };
  });
  const all = bySeed.filter((each) => !!each);
  const right = all.filter(({ isRight }) => isRight).length;
  return { bySeed, all, right, answers: largestGroups(all, ({ answer }) => answer) };
}

/** The vote among many is too slow for every render, so it is kept while `_basis` is the same. */
export function waysKeeper(): (tally: Tally, k: number, basis: unknown[]) => Record<Way, number> {
  let candidates: Marked[] = [];
  const compute = memo((k: number, ..._basis: unknown[]) =>
    Object.fromEntries(Object.entries(WAYS).map(([way, of]) => [way, of(candidates, k)])),
  );
  return ({ all }, k, basis) => {
    candidates = all;
    return compute(k, all.length, ...basis) as Record<Way, number>;
  };
}
