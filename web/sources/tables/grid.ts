// What every format gives: rows of cells, with nothing yet decided about their meaning.

import { worded } from "../../base/messages.ts";
import { unwrapped } from "../spelling.ts";
import { type Numeral, readNumeral } from "./numerals.ts";

export interface Cell {
  readonly text: string;
  readonly numeral: Numeral | undefined;
  /** In quotes, its spaces count. A JSON string is exact: even "␣" is only itself there. */
  readonly kind: "bare" | "quoted" | "exact";
  /** With the spaces around it, where the format cannot tell them from padding. */
  readonly padded?: string;
}

export interface Line {
  readonly number: number;
  readonly text: string;
}

export interface Row {
  readonly line: Line;
  readonly cells: readonly Cell[];
  /** It is split in another way than the rest. */
  readonly isOddlySplit?: boolean;
}

export type Format = "delimited" | "aligned" | "labelled" | "markdown" | "latex" | "json";

/** Where a text has a table for each step of a model's reply. */
export interface Positions {
  index: number;
  count: number;
  /** The reply up to this step, and the token that the model went on with. */
  before: string;
  chosen: string;
}

export interface Grid {
  readonly format: Format;
  readonly rows: readonly Row[];
  /** Where the format itself names the columns. Every row is then a token's. */
  readonly heading?: readonly string[];
  readonly positions?: Positions;
  readonly notices: readonly string[];
}

export const cellOf = (text: string, kind: Cell["kind"]): Cell => ({
  text,
  kind,
  numeral: readNumeral(text),
});

export const EMPTY = cellOf("", "bare");

/** A cell as people type it, perhaps padded, or in any kind of quotes. */
export function typedCell(padded: string): Cell {
  const text = unwrapped(padded.trim());
  return text === padded.trim() ? { ...cellOf(text, "bare"), padded } : cellOf(text, "quoted");
}

export const filledOf = ({ cells }: Row): Cell[] => cells.filter(({ text }) => text !== "");
export const hasNumber = ({ cells }: Row): boolean => cells.some(({ numeral }) => numeral);
export const isRowLike = (row: Row): boolean => row.cells.length > 1 && hasNumber(row);

/** The most common number of cells in a row with a number. A tie goes to the narrower. */
export function usualWidth(rows: readonly Row[]): { width: number; count: number } {
  const counts: number[] = [];
  for (const { cells } of rows.filter(isRowLike))
    counts[cells.length] = (counts[cells.length] ?? 0) + 1;
  const count = counts.reduce((most, each) => Math.max(most, each), 0);
  return { width: Math.max(2, counts.indexOf(count)), count };
}

export const lineError = ({ number }: Pick<Line, "number">, reason: string): Error =>
  new Error(worded("ofLine", { line: number, reason }));
