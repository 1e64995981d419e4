// Which line is the heading.

import { type Grid, hasNumber, isRowLike, type Row, textsOf, usualWidth } from "./grid.ts";
import { isMeasure, kindOf, roleOf } from "./headings.ts";

const NAME = /^(?!nan$|n\/?a$|.[.,]?\d)\p{L}\S*( \S+){0,2}$/iu;

/** The names of the columns of `rows`, if `row` has a name for one that holds numbers. */
function namesIn(row: Row, rows: readonly Row[]): string[] | undefined {
  const { width } = usualWidth(rows);
  const model = rows.find((each) => isRowLike(each) && each.cells.length === width);
  if (hasNumber(row) || !model) return undefined;
  const texts = textsOf(row);
  // A data frame has no name for its index, be that a count or the tokens.
  const hasIndex =
    /^\d+$/.test(model.cells[0]?.text ?? "") || !texts.some((text) => roleOf(text) === "token");
  const names =
    texts.length === width - 1 && hasIndex && roleOf(texts[0] ?? "") ? ["", ...texts] : texts;
  const fits = names.some(
    (name, at) => isMeasure(roleOf(name)) && rows.some(({ cells }) => cells[at]?.numeral),
  );
  return fits && names.length > 1 ? names : undefined;
}

/** The last one before the rows begin. A title with a number may look like a row and come first. */
export function findHeading({ rows, format, heading }: Grid) {
  const { width } = usualWidth(rows);
  let [at, names, rowsSeen] = [-1, heading, 0];
  for (const [index, row] of rows.slice(0, heading ? 0 : 60).entries()) {
    const own = namesIn(row, rows.slice(index + 1, index + 200));
    const isSure = own?.some((name) => roleOf(name) === "token");
    if (own && (rowsSeen < 2 || isSure)) [at, names] = [index, own];
    else if (isRowLike(row) && textsOf(row).filter(Boolean).length > 1) {
      if (names) break;
      rowsSeen++;
    }
  }
  if (names) return { at, names, width: names.length };
  // Names that say nothing make a heading only right over the first row, one for each column.
  at = rows.findIndex((row) => isRowLike(row) && !kindOf(row.cells[0]?.text ?? "")) - 1;
  const row = rows[at];
  const isSpaced = row && (format === "aligned" ? /\S\s\s+\S/ : /^[^:]*$/).test(row.line.text);
  const fits = isSpaced && row.cells.length === width && textsOf(row).every((n) => NAME.test(n));
  return fits ? { at, names: textsOf(row), width } : { at: -1, names, width };
}
