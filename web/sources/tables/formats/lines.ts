// Text with a row on each line. Every way to split it is tried, and the most regular grid wins.

import { worded } from "../../../base/messages.ts";
import {
  type Format,
  filledOf,
  type Grid,
  hasNumber,
  isRowLike,
  type Line,
  lineError,
  type Row,
  usualWidth,
} from "../grid.ts";
import { isMeasure, roleOf } from "../headings.ts";
import { aligned, withoutLooseDashes } from "./aligned.ts";
import { delimitedBy } from "./delimited.ts";
import { labelled } from "./labelled.ts";
import { paired, unfolded, withoutMarkers } from "./lists.ts";
import { markdown } from "./markdown.ts";
import { inPlainNotation } from "./notation.ts";

const LONGEST_LINE = 1000;
const LINES_TO_INSPECT = 40;

interface Splitter {
  format: Format;
  split(lines: readonly Line[]): Row[];
}

const delimited = (delimiter: string): Splitter => ({
  format: "delimited",
  split: delimitedBy(delimiter),
});

const TABS = delimited("\t");

/** In order of preference, where two of them read a table equally well. */
const SPLITTERS: readonly Splitter[] = [
  { format: "labelled", split: labelled },
  TABS,
  ...[";", "=", ":"].map(delimited),
  { format: "markdown", split: markdown },
  { format: "aligned", split: aligned },
  ...[",", "，", "：", "；"].map(delimited),
];

// Spreadsheets save a blank row as its separators. Markdown and terminals add fences and rules.
const BLANK =
  /^[\s,;]*$|^\s*```\w*$|^(""[,;\t]*)+$|^sep=.$|^(?=.*[-=─━═]{3})[\s|:+=\u2500-\u257F-]*$/;

const rowsBy = ({ split }: Splitter, lines: readonly Line[]): Row[] =>
  split(lines).filter(
    ({ line }) => !BLANK.test(line.text) && !/^\|[\s|:-]*-[\s|:-]*$/.test(line.text),
  );

function regularity(rows: readonly Row[], isByTabs: boolean): number {
  const { width, count } = usualWidth(rows);
  const isHeading = (row: Row): boolean =>
    !hasNumber(row) && row.cells.slice(1).some(({ text }) => isMeasure(roleOf(text)));
  const headings = rows.filter(isHeading).map(({ cells }) => (cells.length === width ? 0.6 : 0.5));
  // Between equals, the way that splits more lines gives the clearest error.
  const splits = rows.filter(
    (row) => filledOf(row).length > 1 && (count === 0 || /\d/.test(row.line.text)),
  );
  // Even tabs are no accident, though spaces would split a numbered title as well.
  const hasEvenTabs = isByTabs && count === rows.filter(isRowLike).length;
  return count * (hasEvenTabs ? 1.5 : 1) + Math.max(0, ...headings) + splits.length / 1000;
}

/** People who type by hand mix separators. A line that can be read just one way is taken. */
function splitAnyWay(row: Row, width: number): Row {
  if (row.cells.length > 1 || row.cells[0]?.kind !== "bare") return row;
  const ways = SPLITTERS.flatMap(({ split }) => split([row.line])).filter(
    (way) => isRowLike(way) && way.cells.length === width,
  );
  const [first] = ways;
  const readings = new Set(ways.map(({ cells }) => cells.map(({ text }) => text).join("\n")));
  return first && readings.size === 1 ? { ...first, isOddlySplit: true } : row;
}

/** A list's numbers are dropped, so a heading over them goes too. */
function withoutRankHeading(row: Row, width: number): Row {
  const [first, ...rest] = row.cells;
  return rest.length === width && roleOf(first?.text ?? "") === "index"
    ? { ...row, cells: rest }
    : row;
}

export function gridOfLines(text: string): Grid {
  const all = text.split("\n").map((line, index) => ({ number: index + 1, text: line }));
  const long = all.find((line) => line.text.length > LONGEST_LINE);
  if (long) throw lineError(long, worded("lineTooLong", { limit: LONGEST_LINE }));
  const notices: string[] = [];
  const plain = inPlainNotation(text).split("\n");
  const items = paired(
    unfolded(all.map((line, index) => ({ ...line, text: plain[index] ?? "" }))),
    notices,
  );
  const lines = withoutMarkers(items);
  const start = Math.max(
    0,
    lines.findIndex((line) => !BLANK.test(line.text)),
  );
  const sample = lines.slice(start, start + LINES_TO_INSPECT);
  const { splitter } = SPLITTERS.map((each) => ({
    splitter: each,
    score: regularity(rowsBy(each, sample), each === TABS),
  })).reduce((best, each) => (each.score > best.score ? each : best));

  const split = rowsBy(splitter, lines);
  const { width } = usualWidth(split);
  const rows = split
    .map((row) => splitAnyWay(row, width))
    .map((row) => (lines === items ? row : withoutRankHeading(row, width)));
  return { format: splitter.format, rows: withoutLooseDashes(rows, notices), notices };
}
