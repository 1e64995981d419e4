// Finds the rows of a typed table: its separator, its heading, and each token and number.

import { worded } from "../../base/messages.ts";
import { describe } from "../../engine/checks.ts";
import { fromVisible, withoutTextMark } from "../spelling.ts";
import { readValue, SEPARATORS, type Separator, splitLine, type Value } from "./cells.ts";

const LONGEST_LINE = 1000;
const LINES_TO_INSPECT = 40;
const TOKEN_HEADING = /^(next.?)?(tokens?|words?|char(acter)?s?|candidates?|text)\b/i;
const VALUE_HEADING = /logit|log.?p|score|prob|percent|chance|%|^p$|^p\(|^value/i;

interface Line {
  number: number;
  text: string;
}

export interface Row extends Value {
  line: number;
  token: string;
  valueText: string;
}

export interface Rows {
  rows: Row[];
  /** The heading of the numbers' column, if there is one. */
  heading: string;
  notices: string[];
}

interface Columns {
  token: number;
  value: number;
  count: number;
}

export function lineError(line: number, reason: string): Error {
  return new Error(worded("ofLine", { line, reason }));
}

function readRow(line: Line, separator: Separator, columns?: Columns): Row | undefined {
  const cells = splitLine(line.text, separator);
  const filled = cells.filter((cell) => cell !== "");
  if (columns ? cells.slice(columns.count).some(Boolean) : filled.length !== 2) return undefined;
  const [token, valueText = ""] = columns ? [cells[columns.token], cells[columns.value]] : filled;
  const value = readValue(valueText);
  if (!token || !value) return undefined;
  return { ...value, line: line.number, token: fromVisible(withoutTextMark(token)), valueText };
}

/** A heading row names the numbers' column and holds no number. */
function readHeading(
  line: Line,
  separator: Separator,
): { name: string; columns?: Columns } | undefined {
  const cells = splitLine(line.text, separator);
  const named = cells.findIndex((cell) => TOKEN_HEADING.test(cell));
  const token = named >= 0 ? named : cells.findIndex((cell) => cell !== "");
  const find = (pattern: RegExp): number =>
    cells.findIndex((cell, i) => i !== token && pattern.test(cell));
  const value = find(/logit/i) >= 0 ? find(/logit/i) : find(VALUE_HEADING);
  if (value < 0 || cells.some((cell) => readValue(cell))) return undefined;
  const name = cells[value] ?? "";
  const isPlain = cells.filter(Boolean).length === 2 && token < value;
  return isPlain ? { name } : { name, columns: { token, value, count: cells.length } };
}

interface Layout {
  separator: Separator;
  heading: string;
  columns?: Columns | undefined;
  /** The index of the first line after the heading. */
  start: number;
  score: number;
}

function layoutFor(lines: Line[], separator: Separator): Layout {
  const layout: Layout = { separator, heading: "", start: 0, score: 0 };
  let rowsSeen = 0;
  for (const [index, line] of lines.entries()) {
    // One line such as "Table 2" may look like a row and still come before the heading.
    const heading = rowsSeen < 2 ? readHeading(line, separator) : undefined;
    if (heading) {
      Object.assign(layout, { heading: heading.name, columns: heading.columns, start: index + 1 });
      layout.score = 0.5;
    } else if (readRow(line, separator, layout.columns)) {
      rowsSeen++;
      layout.score++;
    } else if (splitLine(line.text, separator).length > 1) {
      // Where no separator gives a row, the one that at least splits gives the clearest error.
      layout.score += 0.01;
    }
  }
  return layout;
}

/** People who type by hand mix separators. A line that can be read just one way is taken. */
function readAnyWay(line: Line, usual: Separator): Row | undefined {
  if (splitLine(line.text, usual).length > 1) return undefined;
  const readings = SEPARATORS.flatMap((separator) => readRow(line, separator) ?? []);
  return new Set(readings.map((row) => `${row.token} ${row.number}`)).size === 1
    ? readings[0]
    : undefined;
}

/** Such a line is a row with a slip in it, rather than a title. */
function endsInDigits(line: Line, separator: Separator): boolean {
  return /^\W*\d/.test(splitLine(line.text, separator).filter(Boolean).slice(1).at(-1) ?? "");
}

function complain(line: Line, separator: Separator): Error {
  const cells = splitLine(line.text, separator).filter(Boolean);
  const shown = describe(line.text.trim());
  if (/^"[^"]*$/.test(line.text.trim())) {
    return lineError(line.number, worded("quoteOpen"));
  }
  if (cells.length > 2) {
    return lineError(line.number, worded("tooManyColumns", { text: shown, count: cells.length }));
  }
  if (cells.length === 2)
    return lineError(line.number, worded("notNumber", { text: describe(cells[1]) }));
  return lineError(line.number, worded("notRow", { text: shown }));
}

function meaningfulLines(text: string): Line[] {
  const lines = text
    .replace(/^\uFEFF/, "")
    .split(/\r\n|\r|\n/)
    .map((line, index) => ({ number: index + 1, text: line }));
  const long = lines.find((line) => line.text.length > LONGEST_LINE);
  if (long) throw lineError(long.number, worded("lineTooLong", { limit: LONGEST_LINE }));
  // Spreadsheets save a blank row as its separators, and Markdown adds rules and fences.
  return lines.filter(
    (line) => !/^[\s,;]*$|^```\w*$|^(""[,;\t]*)+$|^[\s|:]*-{3}[\s|:-]*$/.test(line.text),
  );
}

export function readRows(text: string): Rows {
  const lines = meaningfulLines(text);
  const { separator, heading, columns, start } = SEPARATORS.map((candidate) =>
    layoutFor(lines.slice(0, LINES_TO_INSPECT), candidate),
  ).reduce((best, layout) => (layout.score > best.score ? layout : best));

  const titles = lines.slice(0, Math.max(0, start - 1));
  const rows: Row[] = [];
  for (const line of lines.slice(start)) {
    const row =
      readRow(line, separator, columns) ?? (columns ? undefined : readAnyWay(line, separator));
    const isAboveRows = start === 0 && rows.length === 0 && line !== lines.at(-1);
    if (row) rows.push(row);
    else if (isAboveRows && !endsInDigits(line, separator)) titles.push(line);
    else throw complain(line, separator);
  }
  if (rows.length === 0) throw new Error(worded("tableEmpty"));
  const notices = titles
    .slice(0, LINES_TO_INSPECT)
    .map(({ number, text }) =>
      worded("takenAsTitle", { line: number, text: describe(text.trim()) }),
    );
  return { rows, heading, notices };
}
