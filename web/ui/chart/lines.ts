// Chooses the lines of the table: its head, the pick, both sides of the cut, and sums of the rest.

import { memoFor } from "../../base/memo.ts";
import type { Step } from "../../engine/api.ts";

/** So many of the model's favourites stay in sight, wherever the settings have put them. */
const FAVOURITES = 3;

export type Line =
  { kind: "token"; id: number } | { kind: "cut" } | { kind: "rest"; ids: Uint32Array };

export const favouritesOf = memoFor(({ modelProbabilities: chances }: Step): number[] => {
  const best: number[] = [];
  let least = 0;
  for (let id = 0; id < chances.length; id++) {
    if ((chances[id] as number) <= least) continue;
    best.push(id);
    best.sort((a, b) => (chances[b] ?? 0) - (chances[a] ?? 0)).splice(FAVOURITES);
    least = chances[best[FAVOURITES - 1] ?? -1] ?? 0;
  }
  return best;
});

function rankAfterKept({ order, removedBy, keptCount }: Step): number {
  let rank = 0;
  for (let left = keptCount; left > 0 && rank < order.length; rank++) {
    if (removedBy[order[rank] as number] === 0) left--;
  }
  return rank;
}

/** The ids from rank `start` on, but for those at `ranks`. */
function without(order: Uint32Array, start: number, ranks: readonly number[]): Uint32Array {
  const ids = new Uint32Array(order.length - start);
  let length = 0;
  for (const [from, end] of gapsIn(ranks, order.length)) {
    const part = order.subarray(Math.max(from, start), end);
    ids.set(part, length);
    length += part.length;
  }
  return ids.subarray(0, length);
}

/** The stretches of ranks below `end` that `shown` leaves out. */
function gapsIn(shown: readonly number[], end: number): [start: number, end: number][] {
  const edges = [-1, ...shown.filter((rank) => rank < end).sort((a, b) => a - b), end];
  return edges
    .slice(1)
    .map((next, i): [number, number] => [(edges[i] ?? 0) + 1, next])
    .filter(([start, next]) => start < next);
}

/**
 * About `budget` lines, with one for each `pinned` id. Above the cut each gap has a sum of its own, so that a running total adds
 * up. Below it, one sum takes all.
 */
export function tableLines(step: Step, pinned: readonly number[], budget: number): Line[] {
  const { order, removedBy, modelProbabilities } = step;
  const cutAt = rankAfterKept(step);
  const isBanned = (id: number | undefined): boolean =>
    step.stages[(removedBy[id ?? -1] ?? 0) - 1]?.name === "bias";
  const firstRemoved = order[cutAt] ?? -1;
  const hasCut = step.stages[(removedBy[firstRemoved] ?? 0) - 1] && !isBanned(firstRemoved);

  const costOf = (ranks: readonly number[]): number => {
    const hiddenBelow = order.length - cutAt - ranks.filter((rank) => rank >= cutAt).length;
    return ranks.length + gapsIn(ranks, cutAt).length + Math.sign(hiddenBelow) + (hasCut ? 1 : 0);
  };
  const [favourite = -1, ...others] = favouritesOf(step).map((id) => order.indexOf(id));
  const needed = [
    0,
    order.findIndex((id) => removedBy[id] === 0),
    ...pinned.map((id) => order.indexOf(id)),
    favourite,
    ...(hasCut ? [cutAt - 1, cutAt] : []),
  ];
  const ranks = [...new Set(needed)].filter((rank) => rank >= 0);
  const offer = (rank: number): boolean => {
    if (ranks.includes(rank)) return true;
    return costOf([...ranks, rank]) <= budget && ranks.push(rank) > 0;
  };
  others.forEach(offer);
  // Survivors come first, since a filter may have removed likelier tokens than they are.
  for (let rank = 1; rank < cutAt && (removedBy[order[rank] as number] || offer(rank)); rank++);
  // Counts give most tokens no chance at all, and which of those came first would mean nothing.
  const isWorthALine = (rank: number): boolean =>
    order.length <= budget || step.logits[order[rank] as number] !== -Infinity;
  for (let rank = 1; rank < order.length && (!isWorthALine(rank) || offer(rank)); rank++);

  // A sum of one token takes as much room as the token.
  const lineFor = (ids: Uint32Array): Line =>
    ids.length > 1 ? { kind: "rest", ids } : { kind: "token", id: ids[0] ?? 0 };
  const spans = [...ranks.map((rank) => [rank, rank + 1]), ...gapsIn(ranks, cutAt)]
    .sort(([a = 0], [b = 0]) => a - b)
    .map(([start = 0, end]) => ({ start, ids: order.subarray(start, end) }));
  const lines = spans.filter(({ start }) => start < cutAt).map(({ ids }) => lineFor(ids));
  const below = spans.filter(({ start }) => start >= cutAt).map(({ ids }) => ids[0] ?? 0);

  // A banned token has no rank, so it stays where the model had it.
  for (const id of below.filter(isBanned)) {
    const isLessLikely = (line: Line): boolean =>
      line.kind === "token" && (modelProbabilities[line.id] ?? 0) < (modelProbabilities[id] ?? 0);
    const place = lines.findIndex(isLessLikely);
    lines.splice(place < 0 ? lines.length : place, 0, { kind: "token", id });
  }
  if (hasCut) lines.push({ kind: "cut" });
  for (const id of below) if (!isBanned(id)) lines.push({ kind: "token", id });
  const hidden = without(order, cutAt, ranks);
  return hidden.length > 0 ? [...lines, lineFor(hidden)] : lines;
}

/** The tokens that have a line of their own, from the top. */
export const tokensIn = (lines: Line[]): number[] =>
  lines.flatMap((line) => (line.kind === "token" ? line.id : []));
