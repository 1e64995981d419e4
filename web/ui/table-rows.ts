// Chooses the lines of the probability table: its head, the pick, the cut, and sums of the rest.

import type { Step } from "../engine/api.ts";

export const TABLE_ROWS = 8;

export type Line =
  | { kind: "token"; id: number }
  | { kind: "cut" }
  | { kind: "rest"; count: number; kept: number; model: number; final: number };

/** At most `budget` tokens get a line of their own. The pick is always one of them. */
export function tableLines(step: Step, pickedId: number | undefined, budget: number): Line[] {
  const { order, removedBy } = step;
  const cutAt = order.findLastIndex((id) => removedBy[id] === 0) + 1;
  const pickedAt = pickedId === undefined ? -1 : order.indexOf(pickedId);
  // A second sum, or a pick from further down, takes a token's line.
  const linesWith = (head: number): number =>
    head + Number(cutAt > head && cutAt < order.length) + Number(pickedAt >= head);
  const fitting = [budget, budget - 1].find((count) => linesWith(count) <= budget) ?? budget - 2;
  const head = order.length <= budget + 1 ? order.length : fitting;

  const lines: Line[] = [];
  const addSpan = (start: number, end: number): void => {
    const rest = { kind: "rest" as const, count: 0, kept: 0, model: 0, final: 0 };
    for (let rank = start; rank < end; rank++) {
      const id = order[rank] ?? 0;
      if (rank < head || rank === pickedAt) {
        lines.push({ kind: "token", id });
        continue;
      }
      rest.count++;
      rest.kept += removedBy[id] === 0 ? 1 : 0;
      rest.model += step.modelProbabilities[id] ?? 0;
      rest.final += step.probabilities[id] ?? 0;
    }
    if (rest.count > 0) lines.push(rest);
  };
  addSpan(0, cutAt);
  if (cutAt < order.length) lines.push({ kind: "cut" });
  addSpan(cutAt, order.length);
  return lines;
}
