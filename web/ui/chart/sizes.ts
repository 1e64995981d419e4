// How the table's width is shared out. Lengths are in the table's own em.

import { visible } from "../../sources/spelling.ts";
import type { Display } from "../display.ts";
import { whole } from "../numbers.ts";
import { lettersIn } from "../tokens.ts";
import type { ColumnKey } from "./columns.ts";

/** The table's em, in the widget's. The style sheet has the same sizes. */
export const TABLE_EM = 0.93;
export const ROW_HEIGHT = 1.86;
export const WRAPPED_LINE = 1.2;
export const LETTER = 0.61;
export const FIGURE = 4;
export const LOGIT = 3.1;
export const GAP = 0.8;
export const DRAW = { width: 8, ribbons: 2.9, strip: 1.9 };

const TOKEN = { least: 3.4, usual: 7, padding: 1.7, sampled: 24 };
const SUM_LABEL = { words: 3.2, digit: 0.55 };
const SHORTEST_RAIL = { plain: 2.2, slider: 4 };
const RAIL_WEIGHT = { model: 0.8, plain: 1, slider: 1.5 };

export interface Sized {
  left: number;
  width: number;
  /** The room for its bars. */
  rail: number;
}

interface Layout {
  width: number;
  isNarrow: boolean;
  shown: readonly ColumnKey[];
  withSlider: readonly ColumnKey[];
}

const figuresIn = (key: ColumnKey): number => (key === "model" ? LOGIT + FIGURE : FIGURE);
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** What is left for tokens and longer bars, once every column has its least. */
function spare({ width, isNarrow, shown, withSlider }: Layout): number {
  const least = (key: ColumnKey): number =>
    figuresIn(key) + GAP + SHORTEST_RAIL[withSlider.includes(key) ? "slider" : "plain"];
  return width + GAP - (isNarrow ? 0 : DRAW.width) - sum(shown.map(least));
}

export const fits = (layout: Layout, token: number): boolean =>
  spare(layout) >= Math.min(token, TOKEN.usual);

/** It allows for the likeliest tokens, so that it holds still as rows come and go. */
export function tokenWidth(
  { step, vocabulary }: Display,
  isNarrow: boolean,
  rows: readonly { kind: string; label: string }[] = [],
): number {
  const labels = [
    ...Array.from(step.order.subarray(0, TOKEN.sampled), (id) => visible(vocabulary[id] ?? "")),
    ...rows.flatMap(({ kind, label }) => (kind === "token" ? label : [])),
  ];
  // A sum's label runs on over the logits, where there are any.
  const ofSum = isNarrow ? SUM_LABEL.words + SUM_LABEL.digit * whole(step.order.length).length : 0;
  return Math.max(TOKEN.least, ofSum, TOKEN.padding + LETTER * Math.max(...labels.map(lettersIn)));
}

/** Bars give way to long tokens. A token that is still too long takes more lines. */
export function sizeColumns(layout: Layout, wanted: number): { token: number; columns: Sized[] } {
  const { width, isNarrow, shown, withSlider } = layout;
  const token = Math.max(Math.min(wanted, TOKEN.usual - 1), Math.min(wanted, spare(layout)));
  const weightOf = (key: ColumnKey): number =>
    RAIL_WEIGHT[key === "model" ? key : withSlider.includes(key) ? "slider" : "plain"];
  const taken = token + (isNarrow ? 0 : DRAW.width) + sum(shown.map(figuresIn));
  const forRails = Math.max(1, width - taken - GAP * (shown.length - 1));
  let left = token;
  const columns = shown.map((key, index) => {
    const rail = (forRails * weightOf(key)) / sum(shown.map(weightOf));
    const own = figuresIn(key) + rail + (index < shown.length - 1 ? GAP : 0);
    left += own;
    return { left: left - own, width: own, rail };
  });
  return { token, columns };
}
