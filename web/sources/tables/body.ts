// Finds a grid's heading and its rows of tokens, and says what it passes over.

import { worded } from "../../base/messages.ts";
import { describe } from "../../engine/checks.ts";
import {
  cellOf,
  EMPTY,
  filledOf,
  type Grid,
  hasNumber,
  isRowLike,
  lineError,
  type Row,
  usualWidth,
} from "./grid.ts";
import { isMeasure, roleOf } from "./headings.ts";
import { captionSigns, hasSlip, isEllipsis, isProse, isSeriesHeading, isTotal } from "./margins.ts";

const MOST_ROWS_ABOVE_A_HEADING = 20;
/** More than in a title, since the last row is the one that is being typed. */
const FEWEST_WORDS_IN_A_NOTE = 4;
const MOST_WORDS_IN_A_NAME = 3;
const ROWS_TO_COMPARE = 200;

export interface Body {
  /** One for each column. A column without a name has an empty one. */
  heading: string[];
  /** A row that is not as wide as the heading has a fault. */
  rows: Row[];
  notices: string[];
}

const textsOf = ({ cells }: Row): string[] => cells.map(({ text }) => text);

const remark = (
  key: "takenAsTitle" | "takenAsHeading" | "takenAsToken" | "passedOver",
  { line }: Row,
): string =>
  worded(key, { line: line.number, text: describe(line.text.replace(/[\s,;]+$/, "").trim()) });

export const anotherTableAt = ({ line }: Row): Error =>
  lineError(line, worded("anotherTable", { text: describe(line.text.trim()) }));

/** Spare empty cells come from a double tab, or a separator at the end of a line. */
function fitted(row: Row, width: number, isAligned: boolean): Row {
  const { cells } = row;
  if (cells.length === width || isAligned) return row;
  if (cells.slice(width).every(({ text }) => text === "") && cells.length > 1)
    return { ...row, cells: Array.from({ length: width }, (_, at) => cells[at] ?? EMPTY) };
  return filledOf(row).length === width ? { ...row, cells: filledOf(row) } : row;
}

/** The names of the columns of `rows`, if `row` has a name for one that holds numbers. */
function namesIn(row: Row, rows: readonly Row[]): string[] | undefined {
  const { width } = usualWidth(rows);
  const model = rows.find((each) => isRowLike(each) && each.cells.length === width);
  if (hasNumber(row) || !model) return undefined;
  const texts = textsOf(row);
  // A data frame has no name for its index, be that a count or the tokens.
  const hasIndex =
    /^[01]$|^\d+$/.test(model.cells[0]?.text ?? "") ||
    !texts.some((text) => roleOf(text) === "token");
  const names =
    texts.length === width - 1 && hasIndex && roleOf(texts[0] ?? "") ? ["", ...texts] : texts;
  const fits = names.some(
    (name, at) => isMeasure(roleOf(name)) && rows.some(({ cells }) => cells[at]?.numeral),
  );
  return fits && names.length > 1 ? names : undefined;
}

/** The last one before the rows begin. A title with a number may look like a row and come first. */
function findHeading(rows: readonly Row[]): { at: number; names: string[] } | undefined {
  let found: { at: number; names: string[] } | undefined;
  let rowsSeen = 0;
  for (const [at, row] of rows.slice(0, MOST_ROWS_ABOVE_A_HEADING).entries()) {
    const names = namesIn(row, rows.slice(at + 1, at + ROWS_TO_COMPARE));
    const isSure = names?.some((name) => roleOf(name) === "token");
    if (names && (rowsSeen < 2 || isSure)) found = { at, names };
    else if (isRowLike(row) && filledOf(row).length > 1) {
      if (found) break;
      rowsSeen++;
    }
  }
  return found;
}

/** Tokens across the top, with their numbers under them. */
function transposed({ format, rows }: Grid): Pick<Body, "heading" | "rows"> | undefined {
  const [top, ...below] = rows;
  const width = below[0]?.cells.length ?? 0;
  if (!top || hasNumber(top) || below.length === 0) return undefined;
  const hasLabels = below.every(
    ({ cells: [label] }) => !label?.numeral && isMeasure(roleOf(label?.text ?? "")),
  );
  const start = hasLabels ? 1 : 0;
  const isNumbers = ({ cells }: Row): boolean =>
    cells.length === width && cells.slice(start).every(({ numeral }) => numeral);
  const words =
    format === "aligned"
      ? top.line.text
          .trim()
          .split(/\s+/)
          .map((word) => cellOf(word, "bare"))
      : top.cells;
  const tokens = words.slice(-(width - start));
  const isAcross = (hasLabels || below.length === 1) && below.every(isNumbers) && tokens.length > 1;
  const fits = tokens.length === width - start && words.length <= width;
  if (!isAcross || !fits || tokens.some(({ text }) => isMeasure(roleOf(text)))) return undefined;
  return {
    heading: ["", ...below.map(({ cells }) => (hasLabels ? (cells[0]?.text ?? "") : ""))],
    rows: tokens.map((token, at) => ({
      line: top.line,
      cells: [token, ...below.map(({ cells }) => cells[start + at] ?? EMPTY)],
    })),
  };
}

class Trimmer {
  readonly above: string[] = [];
  readonly below: string[] = [];
  heading: string[] | undefined;
  rows: Row[];
  readonly #width: number;
  /** Under a heading, a line with the table's own separator is a row. */
  readonly #isStrict: boolean;
  readonly #isAligned: boolean;

  constructor({ format, rows }: Grid) {
    const { at = -1, names } = findHeading(rows) ?? {};
    this.heading = names;
    this.above.push(...rows.slice(0, Math.max(at, 0)).map((row) => remark("takenAsTitle", row)));
    const mayBeTitle = names?.some((name) => name.split(" ").length > MOST_WORDS_IN_A_NAME);
    if (mayBeTitle) this.above.push(remark("takenAsHeading", rows[at] as Row));
    this.#width = names?.length ?? usualWidth(rows).width;
    this.#isAligned = format === "aligned";
    this.#isStrict = !!names && !this.#isAligned;
    this.rows = rows.slice(at + 1).map((row) => fitted(row, this.#width, this.#isAligned));
  }

  #isComplete(row: Row): boolean {
    return (
      row.cells.length === this.#width &&
      hasNumber(row) &&
      (filledOf(row).length > 1 || !isProse(row))
    );
  }

  #signs(row: Row): number {
    if (this.#isStrict && !row.isOddlySplit) return 0;
    const near =
      row === this.rows[0]
        ? this.rows.slice(0, ROWS_TO_COMPARE)
        : this.rows.slice(-ROWS_TO_COMPARE);
    const others = near.filter((other) => other !== row && this.#isComplete(other));
    const plain = others.filter((other) => !isProse(other) && !isTotal(other, others, false));
    return captionSigns(row, plain.length > 1 ? plain : others);
  }

  trimTop(): void {
    for (let [row, next] = this.rows; row && next; [row, next] = this.rows) {
      if (!this.heading && isSeriesHeading(row)) {
        this.above.push(remark("takenAsHeading", this.rows.shift() as Row));
        continue;
      }
      const signs = this.#isComplete(row) ? this.#signs(row) : undefined;
      if (signs === 2) this.above.push(remark("takenAsToken", row));
      const isPlainlyAbove = !this.heading || isProse(row) || roleOf(row.line.text) === "token";
      if (signs === undefined ? hasSlip(row) || !isPlainlyAbove : signs < 3) return;
      const isHeading =
        !hasNumber(row) &&
        !isProse(row) &&
        filledOf(row).length > 1 &&
        row.cells.length === this.#width &&
        (!this.#isAligned || /\S\s\s+\S/.test(row.line.text));
      if (isHeading && !this.heading && this.#isComplete(next)) {
        this.heading = textsOf(row);
        this.above.push(remark("takenAsHeading", row));
      } else {
        this.above.push(remark(this.heading ? "passedOver" : "takenAsTitle", row));
      }
      this.rows.shift();
    }
  }

  trimBottom(): void {
    for (let row = this.rows.at(-1); row && this.rows.length > 1; row = this.rows.at(-1)) {
      const isComplete = this.#isComplete(row);
      const hasGaps = filledOf(row).length < filledOf(this.rows[0] as Row).length;
      const others = this.rows.slice(0, -1).filter((other) => !isEllipsis(other));
      if (isTotal(row, others, isComplete && !hasGaps))
        this.below.unshift(worded("takenAsTotal", { line: row.line.number }));
      else if (
        isComplete ? this.#signs(row) > 3 : isProse(row, FEWEST_WORDS_IN_A_NOTE) || isEllipsis(row)
      )
        this.below.unshift(remark("passedOver", row));
      else return;
      this.rows.pop();
    }
  }

  /** An ellipsis, or the heading again after a page break. */
  trimWithin(): void {
    const heading = this.heading?.join("");
    const isFiller = (row: Row): boolean => isEllipsis(row) || textsOf(row).join("") === heading;
    this.above.push(
      ...this.rows
        .filter(isFiller)
        .slice(0, MOST_ROWS_ABOVE_A_HEADING)
        .map((row) => remark("passedOver", row)),
    );
    this.rows = this.rows.filter((row) => !isFiller(row));
  }

  get body(): Body {
    const heading = this.heading ?? Array.from({ length: this.#width }, () => "");
    return { heading, rows: this.rows, notices: [...this.above, ...this.below] };
  }
}

/** Under the title "Step 1", "Step 2" is no token. */
function checkOneTable(all: readonly Row[], rows: readonly Row[]): void {
  const patternOf = ({ line }: Row): string => line.text.trim().replace(/\d+/g, "0");
  const start = rows[0]?.line.number ?? 0;
  const titles = new Set(
    all.filter((row) => row.line.number < start && hasNumber(row)).map(patternOf),
  );
  const next = titles.size > 0 && rows.find((row) => isProse(row) && titles.has(patternOf(row)));
  if (next) throw anotherTableAt(next);
}

export function bodyOf(grid: Grid): Body {
  if (grid.heading) {
    const { width } = usualWidth(grid.rows);
    const given = grid.heading.length === width ? grid.heading : [];
    const heading = Array.from({ length: width }, (_, at) => given[at] ?? "");
    return { heading, rows: [...grid.rows], notices: [] };
  }
  const across = transposed(grid);
  if (across) return { ...across, notices: [worded("takenAsAcross")] };
  const trimmer = new Trimmer(grid);
  trimmer.trimTop();
  trimmer.trimBottom();
  trimmer.trimWithin();
  checkOneTable(grid.rows, trimmer.rows);
  return trimmer.body;
}
