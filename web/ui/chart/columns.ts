// The columns of the table: the model, each stage, and the chance of being drawn.
// Here and in the files beside it, a pass over the vocabulary is a plain loop: on 50,000 tokens, a
// typed array's own methods cost a slider two frames.

import type { OrderedStage, StageName, StageResult, Step } from "../../engine/api.ts";
import type { Translate } from "../../strings/translate.ts";
import { pageOf } from "../stages/index.ts";
import { fixed, percent, percentBeside, whole } from "../text/numbers.ts";

export type ColumnKey = "model" | StageName | "final";

/** Lengths are probabilities. */
export interface Cell {
  logit?: string;
  figure: string;
  bar?: { start: number; size: number; isGrey: boolean };
  /** Where the bar ended before this stage. */
  tick?: number | undefined;
}

export interface Column {
  key: ColumnKey;
  note: string;
  /** Whether its bars are laid end to end, on a scale of their own from 0 to 1. */
  isTotal?: boolean;
  hasLogits?: boolean;
  /** A threshold to draw across the bars. */
  line?: number | undefined;
  cell(id: number): Cell;
  sum(ids: Uint32Array): string;
}

export function totalOf(shares: Float64Array, ids: Uint32Array): number {
  let total = 0;
  for (let i = 0; i < ids.length; i++) total += shares[ids[i] as number] as number;
  return total;
}

function largestOf(shares: Float64Array, ids: Uint32Array): number {
  let most = 0;
  for (let i = 0; i < ids.length; i++) most = Math.max(most, shares[ids[i] as number] as number);
  return most;
}

/** The distribution that the stage at `index` was given. */
export const givenTo = (step: Step, index: number): Float64Array =>
  step.stages[index - 1]?.probabilities ?? step.modelProbabilities;

function plainColumn(key: ColumnKey, note: string, shares: Float64Array, step: Step): Column {
  return {
    key,
    note,
    cell(id) {
      const size = shares[id] ?? 0;
      return { figure: percent(size), bar: { start: 0, size, isGrey: step.removedBy[id] !== 0 } };
    },
    sum: (ids) => percent(totalOf(shares, ids)),
  };
}

function stageColumn(step: Step, stage: StageResult, isBrief: boolean, t: Translate): Column {
  const index = step.stages.indexOf(stage);
  const given = givenTo(step, index);
  const page = pageOf(stage.name).column(stage);
  // The last stage's result is the chance, which has a column already.
  const isLast = index === step.stages.length - 1;
  const shows = page.shows === "rank" && !isLast ? "after" : page.shows;
  const noteKey = shows === page.shows ? page.note : "rescaled";
  const note = t(noteKey === "cumulative" && isBrief ? "cumulativeShort" : noteKey, page.values);
  const shares = shows === "after" ? stage.probabilities : given;
  const plain = plainColumn(stage.name, note, shares, step);
  const wasInPlay = (id: number): boolean => (step.removedBy[id] || Infinity) > index;
  const { line } = page;
  const cellOf = (id: number): Cell => {
    const [cell, size] = [plain.cell(id), given[id] ?? 0];
    if (shows === "given") return { ...cell, figure: percentBeside(size, line ?? 0) };
    if (shows === "rank") return { ...cell, figure: `#${whole(step.order.indexOf(id) + 1)}` };
    if (shows === "total") {
      const end = step.cumulative[id] ?? 0;
      const bar = { start: end - size, size, isGrey: step.removedBy[id] !== 0 };
      return { figure: percentBeside(end, line ?? 0), bar };
    }
    if (step.removedBy[id] !== index + 1) return { ...cell, tick: size };
    return { ...cell, bar: { start: 0, size, isGrey: true } };
  };
  return {
    ...plain,
    isTotal: shows === "total",
    line,
    cell: (id) => (wasInPlay(id) ? cellOf(id) : { figure: "–" }),
    sum(ids) {
      if (!ids.some(wasInPlay)) return "–";
      if (shows === "total") return percentBeside(largestOf(step.cumulative, ids), line ?? 0);
      return shows === "rank" ? "" : plain.sum(ids);
    },
  };
}

/** The stages that ran, with those of `idle` that did not in their places in `order`. */
export function stagesOnShow(
  step: Step,
  idle: readonly StageName[],
  order: readonly OrderedStage[],
): StageName[] {
  const names = step.stages.map(({ name }) => name);
  const placeOf = (name: StageName): number => order.indexOf(name as OrderedStage);
  for (const name of idle.filter((each) => !names.includes(each))) {
    const follows = (other: StageName): boolean =>
      other === "noise" ||
      (other === "pattern" && name !== "pattern") ||
      (placeOf(other) >= 0 && placeOf(other) < placeOf(name));
    const isLast = placeOf(name) < 0 && name !== "pattern";
    names.splice(isLast ? names.length : names.findLastIndex(follows) + 1, 0, name);
  }
  return names;
}

/** `every` has all the columns that the whole widget would have, from left to right. */
export function columnOf(
  step: Step,
  key: ColumnKey,
  {
    every,
    isNarrow,
    hidesLogits,
  }: { every: readonly ColumnKey[]; isNarrow: boolean; hidesLogits?: boolean },
  t: Translate,
): Column {
  if (key === "final") return plainColumn(key, t("finalNote"), step.probabilities, step);
  if (key === "model") {
    if (hidesLogits) return plainColumn(key, t("probability"), step.modelProbabilities, step);
    const note = t("logit") + t("comma") + t("probability");
    const plain = plainColumn(key, note, step.modelProbabilities, step);
    return {
      ...plain,
      hasLogits: true,
      cell: (id) => ({ ...plain.cell(id), logit: fixed(step.logits[id] ?? 0) }),
    };
  }
  const ran = step.stages.find(({ name }) => name === key);
  if (ran) return stageColumn(step, ran, isNarrow, t);
  if (!["temperature", "pattern", "bias", "penalties"].includes(key))
    return { key, note: t("off"), cell: () => ({ figure: "" }), sum: () => "" };
  const earlier = step.stages.filter(({ name }) => every.indexOf(name) < every.indexOf(key));
  return plainColumn(key, t("unchanged"), givenTo(step, earlier.length), step);
}
