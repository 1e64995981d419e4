// Reads a teacher's table of tokens with logits or probabilities.

import { worded } from "../../base/messages.ts";
import { describe } from "../../engine/checks.ts";
import { lineError, type Row, readRows } from "./rows.ts";

export const LONGEST_TABLE = 1_000_000;
const SUM_TOLERANCE = 0.05;

export const READINGS = ["logits", "probabilities"] as const;
export type Reading = (typeof READINGS)[number];

export interface Table {
  tokens: string[];
  values: number[];
  reading: Reading;
}

/** A table as it was typed. */
export interface Draft {
  readonly text: string;
  /** Undefined leaves it to be guessed. */
  readonly reading?: Reading | undefined;
}

const sumOf = (rows: Row[]): number => rows.reduce((sum, row) => sum + row.number, 0);
const isNear = (sum: number, whole: number): boolean => Math.abs(sum / whole - 1) <= SUM_TOLERANCE;
const tidy = (number: number): number => Number(number.toPrecision(15));

function dropTotal(rows: Row[], notices: string[]): Row[] {
  const last = rows.at(-1);
  const others = rows.slice(0, -1);
  if (
    !last ||
    !/^(total|suma?|合计|总计|总和)[:：]?$/i.test(last.token) ||
    !isNear(sumOf(others), last.number)
  )
    return rows;
  notices.push(worded("takenAsTotal", { line: last.line }));
  return others;
}

function checkRows(rows: Row[]): void {
  const hasPoints = rows.some((row) => row.valueText.includes("."));
  const hasPercents = rows.some((row) => row.isPercent);
  const lineOf = new Map<string, number>();
  for (const { line, token, valueText, isPercent, number } of rows) {
    const earlier = lineOf.get(token);
    if (earlier !== undefined) {
      throw lineError(line, worded("tokenRepeats", { token: describe(token), line: earlier }));
    }
    lineOf.set(token, line);
    if (hasPoints && /^\D?[1-9]\d{0,2},\d{3}$/.test(valueText)) {
      throw lineError(line, worded("commaAmbiguous", { text: describe(valueText) }));
    }
    if (hasPercents && !isPercent && number !== 0) {
      throw lineError(line, worded("percentAmbiguous", { text: describe(valueText) }));
    }
  }
}

function guessReading(rows: Row[], heading: string): Reading {
  if (rows.some((row) => row.isPercent)) return "probabilities";
  if (/log/i.test(heading)) return "logits";
  if (/prob|percent|chance|%|^p\b/i.test(heading)) return "probabilities";
  const addsUp = isNear(sumOf(rows), 1) || isNear(sumOf(rows), 100);
  return addsUp && rows.every((row) => row.number >= 0) ? "probabilities" : "logits";
}

function readLogits(rows: Row[]): number[] {
  const percent = rows.find((row) => row.isPercent);
  if (percent) throw lineError(percent.line, worded("percentNotLogit"));
  if (rows.every((row) => row.number === -Infinity)) throw new Error(worded("noFiniteLogit"));
  return rows.map((row) => row.number);
}

function readProbabilities(rows: Row[], heading: string, notices: string[]): number[] {
  const negative = rows.find((row) => row.number < 0);
  if (negative) {
    throw lineError(negative.line, worded("negativeProbability", { value: negative.valueText }));
  }
  const sum = sumOf(rows);
  if (sum === 0 || sum === Infinity) throw new Error(worded("badSum", { sum }));
  const saysPercent = rows.some((row) => row.isPercent) || (/%|percent/i.test(heading) && sum > 2);
  const whole = saysPercent || isNear(sum, 100) ? 100 : 1;
  if (whole === 100 && !saysPercent) notices.push(worded("takenAsPercent"));
  if (Math.abs(sum / whole - 1) > 1e-9) {
    const shown = Number((sum / whole).toPrecision(9));
    notices.push(worded("sumRescaled", { sum: shown }));
  }
  return rows.map((row) => (whole === 1 ? row.number : tidy(row.number / whole)));
}

/** Without a `reading`, it is guessed. Throws an Error that names the line at fault. */
export function readTable(text: string, chosen?: Reading): { table: Table; notices: string[] } {
  if (text.length > LONGEST_TABLE) {
    throw new Error(worded("tableTooLong", { limit: LONGEST_TABLE, length: text.length }));
  }
  const { rows: allRows, heading, notices } = readRows(text);
  const rows = dropTotal(allRows, notices);
  checkRows(rows);
  const reading = chosen ?? guessReading(rows, heading);
  const values =
    reading === "logits" ? readLogits(rows) : readProbabilities(rows, heading, notices);
  return { table: { tokens: rows.map((row) => row.token), values, reading }, notices };
}

/** Text that `readTable` reads back as the same table. */
export function writeTable({ tokens, values, reading }: Table): string {
  const cell = (token: string): string =>
    /^[\p{L}][\p{L}\d-]*$/u.test(token)
      ? token
      : `"${token.replace(/^'/, "''").replaceAll('"', '""').replaceAll("\n", "↵")}"`;
  const rows = tokens.map((token, id) => `${cell(token)}, ${values[id]}`);
  return [`token, ${reading === "logits" ? "logit" : "probability"}`, ...rows].join("\n");
}
