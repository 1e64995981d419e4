// How the table's width is shared out. Lengths are in the table's own em.

import { visible } from "../../sources/spelling.ts";
import { fixed, whole } from "../text/numbers.ts";
import { lettersIn } from "../text/tokens.ts";
import type { ColumnKey } from "./columns.ts";
import type { Display } from "./display.ts";

/** The table's em, in the widget's. The style sheet has the same sizes. */
export const TABLE_EM = 0.93;
export const ROW_HEIGHT = 1.86;
export const WRAPPED_LINE = 1.2;
export const LETTER = 0.61;
export const FIGURE = 3.8;
export const LOGIT = 3.1;
export const DRAW = { width: 7.6, ribbons: 2.6, strip: 1.8 };
/** A word beside the strip: the size of its type, how far into the margin it may go, and the most that it adds. */
const ASIDE = { em: 0.8, overhang: 0.25, most: 4.4 };

const GAP = 0.6;
const TOKEN = { least: 3.4, usual: 7.2, padding: 1.7, sampled: 24, mostLetters: 30 };
/** A logit of more signs, such as GPT-2's −103.45, runs on into the tokens' column. */
const LONG_LOGIT = { signs: 5, sign: 0.8, most: 4 };
const SUM_LABEL = { words: 3.2, digit: 0.55 };
/** Each column's least room for bars, and its share of what is left over. */
const RAILS = {
  model: { least: 1.6, share: 1 },
  final: { least: 2.2, share: 1.3 },
  plain: { least: 2.6, share: 1.2 },
  slider: { least: 3.9, share: 1.3 },
};

export interface Sized {
  left: number;
  width: number;
  /** The room for its bars. */
  rail: number;
}

export interface ColumnLayout {
  width: number;
  isNarrow: boolean;
  strip: "upright" | "flat" | "none";
  /** The columns that show, and those of them with a slider on top. */
  shown: readonly ColumnKey[];
  withSlider: readonly ColumnKey[];
  hidesLogits?: boolean;
}

const figuresIn = ({ hidesLogits }: ColumnLayout, key: ColumnKey): number =>
  key === "model" && !hidesLogits ? LOGIT + FIGURE : FIGURE;
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function railOf({ isNarrow, withSlider }: ColumnLayout, key: ColumnKey): (typeof RAILS)["plain"] {
  if (key === "model" || key === "final") return RAILS[key];
  // The temperature's name needs that room too.
  return isNarrow || withSlider.includes(key) || key === "temperature" ? RAILS.slider : RAILS.plain;
}

/** What is left for tokens and longer bars, once every column has its least. */
function spare(layout: ColumnLayout): number {
  const least = (key: ColumnKey): number =>
    figuresIn(layout, key) + GAP + railOf(layout, key).least;
  const strip = layout.strip === "upright" ? DRAW.width : 0;
  return layout.width + GAP - strip - sum(layout.shown.map(least));
}

/** What the tokens' column needs. */
export interface TokenRoom {
  /** Of the longest token, and what must stay free around it. */
  letters: number;
  padding: number;
  width: number;
}

export const fits = (layout: ColumnLayout, { width }: TokenRoom): boolean =>
  spare(layout) >= Math.min(width, TOKEN.usual);

/** It allows for the likeliest tokens, so that it holds still as rows come and go. */
export function tokenRoom(
  { step, vocabulary }: Display,
  mayLackLogits: boolean,
  shownIds: readonly number[] = [],
): TokenRoom {
  const ids = [...step.order.subarray(0, TOKEN.sampled), ...shownIds];
  const longest = (textOf: (id: number) => string): number =>
    ids.reduce((most, id) => Math.max(most, lettersIn(textOf(id))), 0);
  const letters = longest((id) => visible(vocabulary[id] ?? ""));
  const signs = Math.max(0, longest((id) => fixed(step.logits[id] ?? 0)) - LONG_LOGIT.signs);
  const padding = TOKEN.padding + Math.min(LONG_LOGIT.most, LONG_LOGIT.sign * signs);
  // A sum's label runs on over the logits, where there are any.
  const ofSum = mayLackLogits
    ? SUM_LABEL.words + SUM_LABEL.digit * whole(step.order.length).length
    : 0;
  const ofToken = padding + LETTER * Math.min(letters, TOKEN.mostLetters);
  return { letters, padding, width: Math.max(TOKEN.least, ofSum, ofToken) };
}

export const hasWords = (display: Display): boolean => tokenRoom(display, false).letters > 2;

/** How many letters fit in a width, in type of that size. */
export const lettersWithin = (width: number, em = 1): number =>
  Math.max(2, Math.floor(width / (LETTER * em) + 0.01));

/** Bars give way to long tokens, in their own column and then beside the strip. */
export function sizeColumns(layout: ColumnLayout, wanted: TokenRoom) {
  const { shown } = layout;
  const token = Math.min(wanted.width, Math.max(TOKEN.usual, spare(layout)));
  const beside = DRAW.width - DRAW.ribbons - DRAW.strip + ASIDE.overhang;
  const lacking = layout.strip === "upright" ? ASIDE.em * LETTER * wanted.letters - beside : 0;
  const wider = Math.max(0, Math.min(lacking, ASIDE.most, (spare(layout) - token) / 2));
  const shares = sum(shown.map((key) => railOf(layout, key).share));
  let left = token;
  const columns = shown.map((key, index): Sized => {
    const { least, share } = railOf(layout, key);
    const rail = Math.max(0.5, least + ((spare(layout) - token - wider) * share) / shares);
    const own = figuresIn(layout, key) + rail + (index < shown.length - 1 ? GAP : 0);
    left += own;
    return { left: left - own, width: own, rail };
  });
  return {
    columns,
    tokenWidth: token,
    drawWidth: DRAW.width + wider,
    lettersInLine: lettersWithin(token - wanted.padding),
    lettersBeside: lettersWithin(beside + wider, ASIDE.em),
  };
}
