// Cells between bars: Markdown's tables, and the boxes that terminals draw.

import type { Line, Row } from "../grid.ts";
import { delimitedBy } from "./delimited.ts";

const BAR = /(?<!\\)[|│┃┆║]/g;
// It stands in for the bars, so that an escaped one is left to its cell.
const PARTING = "\x1f";

export function markdown(lines: readonly Line[]): Row[] {
  const parted = lines.map(({ number, text }) => {
    const cells = text.trim().replace(BAR, PARTING).split(PARTING);
    const inner = cells.slice(cells[0] === "" ? 1 : 0, cells.at(-1) === "" ? -1 : undefined);
    const plain = inner.map((cell) => cell.trim().replace(/\\([|*_`<>#])/g, "$1"));
    return { number, text: plain.join(PARTING) };
  });
  return parted.flatMap((line, index) =>
    delimitedBy(PARTING)([line]).map(({ cells }) => ({ line: lines[index] as Line, cells })),
  );
}
