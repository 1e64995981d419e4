// The third step of reading a table: each row's token and number.

import { worded } from "../../base/messages.ts";
import { describe } from "../../engine/checks.ts";
import { fromVisible, withoutTextMark } from "../spelling.ts";
import type { Column } from "./columns.ts";
import { unframed } from "./frames.ts";
import { type Cell, EMPTY, filledOf, type Line, lineError, type Row } from "./grid.ts";
import type { Numeral } from "./numerals.ts";

export interface Entry extends Numeral {
  line: Line;
  /** As it was written. */
  text: string;
}

export function faultOf(row: Row): Error {
  const cells = filledOf(row);
  const text = describe(row.line.text.trim().replaceAll("\t", "  "));
  if (/^"[^"]*$/.test(row.line.text.trim())) return lineError(row.line, worded("quoteOpen"));
  if (cells.length > 2)
    return lineError(row.line, worded("tooManyColumns", { text, count: cells.length }));
  const isSlip = cells.length === 2 && !cells[1]?.numeral;
  return lineError(
    row.line,
    isSlip ? worded("notNumber", { text: describe(cells[1]?.text) }) : worded("notRow", { text }),
  );
}

/** A program writes " tea" as it is. People and their padding put spaces around numbers too. */
function spacesMatter(tokens: Cell[], others: Cell[]): boolean {
  const isPadded = ({ text, padded = text }: Cell): boolean => padded !== text;
  const spaced = tokens.filter(isPadded);
  if (spaced.length === 0 || others.some(isPadded)) return false;
  const hasTwins = new Set(tokens.map(({ text }) => text)).size < tokens.length;
  const isWordStart = ({ text, padded }: Cell): boolean => padded === ` ${text}`;
  const areWordStarts =
    spaced.every(isWordStart) &&
    spaced.length > 1 &&
    2 * spaced.length >= tokens.length &&
    spaced.length < tokens.length;
  return hasTwins || spaced.some(({ text }) => text === "") || areWordStarts;
}

export function readTokens(rows: readonly Row[], column: Column, notices: string[]): string[] {
  const others = rows.flatMap(({ cells }) =>
    cells.filter((cell, at) => at !== column.index && cell.numeral),
  );
  const keepsSpaces = spacesMatter(column.cells, others);
  if (keepsSpaces) notices.push(worded("spacesKept"));
  const lineOf = new Map<string, number>();
  const cells = unframed(column.cells, notices);
  for (const [at, row] of rows.entries()) {
    const { text, kind, padded = text } = cells[at] ?? EMPTY;
    const token =
      kind === "exact" ? text : fromVisible(withoutTextMark(keepsSpaces ? padded : text));
    if (token === "")
      throw lineError(row.line, worded("notRow", { text: describe(row.line.text.trim()) }));
    const earlier = lineOf.get(token);
    if (earlier !== undefined)
      throw lineError(row.line, worded("tokenRepeats", { token: describe(token), line: earlier }));
    lineOf.set(token, row.line.number);
  }
  return [...lineOf.keys()];
}

function entryOf(row: Row, { index }: Column): Entry {
  const { text, numeral } = row.cells[index] ?? EMPTY;
  if (numeral) return { ...numeral, text, line: row.line };
  const reason = text
    ? worded("notNumber", { text: describe(text) })
    : worded("notRow", { text: describe(row.line.text.trim()) });
  throw lineError(row.line, reason);
}

/** "2,000" is two or two thousand, by the heading and the company that it keeps. */
function withThousands(entries: Entry[], { role }: Column, notices: string[]): Entry[] {
  const unclear = entries.filter(
    ({ ifGrouped, mark }) => ifGrouped !== undefined && (mark === "," || role === "count"),
  );
  const [first] = unclear;
  if (!first) return entries;
  const others = entries.filter(
    ({ ifGrouped, mark }) => ifGrouped === undefined || mark !== first.mark,
  );
  if (others.some(({ mark }) => mark === first.mark)) return entries;
  const text = describe(first.text);
  if (role !== "count" && others.some(({ mark }) => mark))
    throw lineError(first.line, worded("commaAmbiguous", { text }));
  const isGrouped = role === "count" || others.some(({ number }) => number > 100);
  if (role !== "count" && (isGrouped || !role))
    notices.push(
      worded("markTakenAs", { text, value: (isGrouped ? first.ifGrouped : first.number) ?? 0 }),
    );
  return isGrouped
    ? entries.map((entry) => ({ ...entry, number: entry.ifGrouped ?? entry.number }))
    : entries;
}

export function readEntries(rows: readonly Row[], column: Column, notices: string[]): Entry[] {
  const entries = rows.map((row) => entryOf(row, column));
  const refuseIf = (
    key: "percentAmbiguous" | "bracketsAmbiguous",
    odd: Entry | undefined,
  ): void => {
    if (odd) throw lineError(odd.line, worded(key, { text: describe(odd.text) }));
  };
  if (entries.some(({ isPercent }) => isPercent))
    refuseIf(
      "percentAmbiguous",
      entries.find(({ isPercent, number }) => !isPercent && number !== 0),
    );
  // An accountant's "(1.0)" is below zero.
  if (!entries.every(({ isBracketed }) => isBracketed))
    refuseIf(
      "bracketsAmbiguous",
      entries.find(({ isBracketed, isPercent }) => isBracketed && !isPercent),
    );
  return withThousands(entries, column, notices);
}
