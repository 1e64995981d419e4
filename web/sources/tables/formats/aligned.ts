// Cells between spaces: lists typed by hand, printed data frames, and tables copied out of a PDF.

import { worded } from "../../../base/messages.ts";
import { type Cell, hasNumber, type Line, type Row, typedCell, usualWidth } from "../grid.ts";
import { headingsIn, isMeasure, roleOf } from "../headings.ts";
import { readNumeral } from "../numerals.ts";

const WORD = /(?:"(?:[^"]|"")+"|'[^']+'|“[^”]+”|`[^`]+`)(?=\s|$)|\(?[\d.,]+\s%\)?(?=\s|$)|\S+/g;
const GAP = /\s{2,}|\t/;
const LINK = /(?<=[^,;=:|，：；])(?:\s*[=:：]|\s+(?:[-=]+>|[→≈]|\.{3,}|…+))$/;
const LINK_AFTER_NUMBER = /^[-‐-―→]\s+(?=\D)/;
const DASH = /(?<=\S)\s+[-‐-―−]$/;

const isNumber = (word: string, isLast: boolean): boolean =>
  (isLast || !/[,;]$/.test(word)) && !!typedCell(word).numeral;

/** A number is a cell. So are the words between two numbers or wide gaps, as in "New York". */
function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  let [end, isOpen] = [0, false];
  for (const { 0: word, index } of text.matchAll(WORD)) {
    const gap = text.slice(end, index);
    const isText = !isNumber(word, text.trimEnd().length === index + word.length);
    const trails = /^(?:[-‐-―−=:→≈…]|[-=]+>|\.{3,})$/.test(word);
    const isArrow = pieces.length > 0 && /^(?:[-=]+>|→)$/.test(word);
    const joins = isArrow || (isOpen && isText && (trails || !GAP.test(gap)));
    pieces.push(joins ? `${pieces.pop()}${gap}${word}` : word);
    [end, isOpen] = [index + word.length, isText];
  }
  // "mat, 5" has a delimiter.
  const isDelimited = pieces.slice(0, -1).some((piece) => /[^,;|，；][,;|，；]$/.test(piece));
  return isDelimited ? [text] : pieces;
}

const cellsOf = (pieces: readonly string[]): Cell[] =>
  pieces.map((piece, index) =>
    typedCell(
      index < pieces.length - 1 ? piece.replace(LINK, "") : piece.replace(LINK_AFTER_NUMBER, ""),
    ),
  );

/** A heading, or a row with a slip in its number, is split to match the rest if it can be. */
function refitted(row: Row, width: number): Row {
  const text = row.line.text.trim();
  const words = text.match(WORD) ?? [];
  const headings = headingsIn(words);
  const isHeading = !hasNumber(row) && headings.some((each) => isMeasure(roleOf(each)));
  const last = isHeading ? headings : words;
  const ways = [text.split(GAP), ...(isHeading ? [headings] : []), words];
  // A data frame leaves its index without a heading.
  const fit = (isHeading ? [width, width - 1] : [width])
    .flatMap((count) => ways.filter((way) => way.length === count))
    .at(0);
  const surplus = last.length - width + 1;
  const merged = surplus > 1 && [last.slice(0, surplus).join(" "), ...last.slice(surplus)];
  const namesAll = headings.length === width && headings.every(roleOf);
  const lacksIndex = isHeading && !namesAll && width > 2 && ways[0]?.length === width - 1;
  const pieces = lacksIndex ? ways[0] : fit;
  return { ...row, cells: cellsOf(pieces || (width === 2 && merged) || [text]) };
}

export function aligned(lines: readonly Line[]): Row[] {
  const rows = lines.map((line) => ({ line, cells: cellsOf(piecesOf(line.text)) }));
  const { width } = usualWidth(rows);
  const isUnsplit = (row: Row): boolean =>
    !hasNumber(row) && !readNumeral(row.line.text.split(/[,;=:|，：；]/).at(-1) ?? "");
  return rows.map((row) => (isUnsplit(row) ? refitted(row, width) : row));
}

/** In "moon − 1.0" the dash is a sign, unless every row has one, as in "tea - 50%". */
export function withoutLooseDashes(rows: readonly Row[], notices: string[]): Row[] {
  const dashAt = ({ cells }: Row): number =>
    cells.findIndex(
      ({ text, kind }, i) => kind === "bare" && DASH.test(text) && cells[i + 1]?.numeral,
    );
  const numbered = rows.filter(hasNumber);
  const dashed = numbered.filter((row) => dashAt(row) >= 0);
  const isLink = (row: Row): boolean => {
    const [before, after] = row.cells.slice(dashAt(row));
    const isMinusSign = before?.text.endsWith("−");
    const { isPercent = false, number = 0 } = after?.numeral ?? {};
    return (
      isPercent ||
      number < 0 ||
      (!isMinusSign && dashed.length > 1 && dashed.length >= numbered.length - 1)
    );
  };
  return rows.map((row) => {
    const at = dashAt(row);
    if (at < 0) return row;
    const cells = [...row.cells];
    const [token, value] = cells.slice(at).map(({ text }) => text) as [string, string];
    cells.splice(
      at,
      2,
      typedCell(token.replace(DASH, "")),
      typedCell(isLink(row) ? value : `-${value}`),
    );
    const notice = isLink(row)
      ? worded("dashTakenAsLink")
      : worded("dashTakenAsMinus", { line: row.line.number });
    if (!cells[at + 1]?.numeral?.isPercent && notices.at(-1) !== notice) notices.push(notice);
    return { ...row, cells };
  });
}
