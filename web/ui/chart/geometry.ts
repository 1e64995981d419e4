// Shapes that the page and the SVG export share.

import { cutTo, lettersIn } from "../text/tokens.ts";
import type { Chart, ChartColumn } from "./chart.ts";
import type { Segment } from "./segments.ts";
import { DRAW, LETTER, lettersWithin } from "./sizes.ts";

export const BAR_HEIGHT = 1.05;
/** The least size of the picked segment, and of one with a label, in em. */
export const THINNEST_PICK = 0.25;
const SHORTEST_LABELLED = 1.1;
/** Under a flat strip: what u and the end's own number take, and the size of the type. */
const FLAG = { taken: 7, em: 0.9 };

/** From each kept token's row, at x = 0, to its segment. The pick's is last, and so on top. */
export function ribbonsOf(chart: Chart): { path: string; isPicked: boolean }[] {
  const { rows, segments, stripHeight = 0 } = chart;
  const [end, middle] = [DRAW.ribbons, DRAW.ribbons / 2];
  const ribbons = rows.flatMap(({ id, top, height, isPicked }) => {
    const segment = id === undefined ? undefined : segments.find((each) => each.id === id);
    if (!segment || (top > stripHeight && !isPicked)) return [];
    const [a, b, c, d] = [
      top + (height - BAR_HEIGHT) / 2,
      segment.start * stripHeight,
      segment.start * stripHeight + Math.max(segment.size * stripHeight, isPicked ? 0.15 : 0.05),
      top + (height + BAR_HEIGHT) / 2,
    ].map((y) => y.toFixed(3));
    const there = `M0 ${a}C${middle} ${a} ${middle} ${b} ${end} ${b}`;
    return { path: `${there}V${c}C${middle} ${c} ${middle} ${d} 0 ${d}Z`, isPicked };
  });
  return ribbons.sort((a, b) => Number(a.isPicked) - Number(b.isPicked));
}

/** The length of a bar, as a share of its column's rail. */
export const onRail = ({ unit }: Chart, column: ChartColumn, size: number): number =>
  Math.min(1, column.isTotal ? size : (size * unit) / column.rail);

/** The segment that u landed on. It is not the pick if that was forced. */
export const landedOn = ({ display, segments }: Chart): Segment | undefined =>
  display.pick && segments.find(({ id }) => id === display.step.id);

/** Whether a segment's label can be read inside it. */
export function holdsLabel({ stripHeight, width }: Chart, { label, size }: Segment): boolean {
  const length = LETTER * lettersIn(label) + 0.2;
  if (stripHeight === undefined) return size * width >= length;
  return size * stripHeight >= SHORTEST_LABELLED && length <= DRAW.strip;
}

/** As much of a segment's label as fits beside the strip, or under it on the marker's wider side. */
export function labelOutside(chart: Chart, { label }: Segment): string {
  const { u } = chart.display.step;
  const under = lettersWithin(Math.max(u, 1 - u) * chart.width - FLAG.taken, FLAG.em);
  return cutTo(label, chart.stripHeight ? chart.lettersBeside : under);
}

/** Words do not fit in an upright strip. They stand beside it, clear of the marker and the ends. */
export function labelsBeside(chart: Chart): Segment[] {
  const { stripHeight: height = 0, segments, display } = chart;
  const isClear = ({ start, size }: Segment): boolean => {
    const middle = (start + size / 2) * height;
    const isUnderMarker = display.pick && Math.abs(middle - display.step.u * height) < 2.4;
    return !isUnderMarker && middle > 1.5 && middle < height - 1.5;
  };
  return segments.filter(
    (each) =>
      each.label &&
      each !== landedOn(chart) &&
      each.size * height >= SHORTEST_LABELLED &&
      !holdsLabel(chart, each) &&
      isClear(each),
  );
}
