// One step as a chart: what is in each row and column, and how large it is. The page and the SVG
// export both draw this. Lengths are in the table's own em.

import type { Step } from "../../engine/api.ts";
import { visible } from "../../sources/spelling.ts";
import { stageInSentence, type Translate } from "../../strings/translate.ts";
import { remover } from "../../workspace/run.ts";
import { pageOf } from "../stages/index.ts";
import { whole } from "../text/numbers.ts";
import { cutTo, inLines } from "../text/tokens.ts";
import { type Cell, type Column, type ColumnKey, columnOf } from "./columns.ts";
import { type Display, pinnedIn } from "./display.ts";
import { favouritesOf, type Line, tableLines } from "./lines.ts";
import { type Segment, segmentsOf } from "./segments.ts";
import {
  type ColumnLayout,
  ROW_HEIGHT,
  type Sized,
  sizeColumns,
  tokenRoom,
  WRAPPED_LINE,
} from "./sizes.ts";

/** The strip is as tall as the rows, within these. */
const STRIP_ROWS = { least: 5, most: 14 };
const FATE_LETTER = 0.5;
/** A token that needs more lines is cut. */
const MOST_LINES = 3;

export interface Row {
  kind: Line["kind"];
  id: number | undefined;
  label: string;
  /** A token's label as it wraps, and whether they leave out its end. */
  lines: string[];
  isCut: boolean;
  cells: Cell[];
  isKept: boolean;
  isPicked: boolean;
  /** Why it cannot be drawn, in full and in brief. */
  fate: { full: string; brief: string } | undefined;
  top: number;
  height: number;
}

export interface ChartColumn extends Column, Sized {
  /** One that stands alone has none. */
  number: number | undefined;
}

export interface Chart {
  display: Display;
  width: number;
  isNarrow: boolean;
  hasStrip: boolean;
  tokenWidth: number;
  /** Of the upright strip, with its ribbons and words. */
  drawWidth: number;
  /** How many letters of a token fit in a line of its column, and beside that strip. */
  lettersInLine: number;
  lettersBeside: number;
  columns: ChartColumn[];
  /** The length of a bar of probability 1, in every column but a running total. */
  unit: number;
  rows: Row[];
  height: number;
  segments: Segment[];
  /** Undefined where the strip lies under the table. */
  stripHeight: number | undefined;
}

export interface ChartLayout extends ColumnLayout {
  lines: number;
  /** Every column from left to right, whether or not it shows. */
  all: readonly ColumnKey[];
  /** With those that a figure leaves out. */
  every?: readonly ColumnKey[];
}

function fateOf(step: Step, id: number, t: Translate): Row["fate"] {
  if (step.removedBy[id] === 0) return undefined;
  const stage = remover(step, id);
  if (!stage) return { full: t("impossible"), brief: t("impossible") };
  const name = stageInSentence(stage, t);
  const brief = stage === "bias" ? t("banned") : `✕ ${name}`;
  return { full: t("removedBy", { stage: name }), brief };
}

function cutLabel(step: Step, t: Translate): string {
  const cutters = step.stages.filter(
    ({ keptCount }, index) => keptCount < (step.stages[index - 1]?.keptCount ?? step.modelCount),
  );
  const stage = cutters.findLast(({ name }) => !pageOf(name).cutsHead) ?? cutters.at(-1);
  if (!stage) return "";
  const { name, keptCount } = stage;
  const { reason, values } = pageOf(name).column(stage);
  const counted = { stage: t(name), count: whole(keptCount) };
  const label = t(keptCount === 1 ? "cutToOne" : "cut", counted);
  return reason ? label + t("clause") + t(reason, values) : label;
}

function rowOf(
  line: Line,
  { step, vocabulary, pick }: Display,
  columns: Column[],
  t: Translate,
): Omit<Row, "lines" | "isCut" | "top" | "height"> {
  const plain = { kind: line.kind, id: undefined, isKept: false, isPicked: false, fate: undefined };
  if (line.kind === "cut") return { ...plain, label: cutLabel(step, t), cells: [] };
  if (line.kind === "rest") {
    const { ids } = line;
    let kept = 0;
    for (let i = 0; i < ids.length; i++) if (step.removedBy[ids[i] as number] === 0) kept++;
    const isKept = kept > 0;
    return {
      ...plain,
      isKept,
      label: t(kept === ids.length ? "moreKept" : "others", { count: whole(ids.length) }),
      cells: columns.map(({ sum }) => ({ figure: sum(ids) })),
      fate: isKept ? undefined : { full: t("removed"), brief: "" },
    };
  }
  const { id } = line;
  return {
    kind: "token",
    id,
    label: visible(vocabulary[id] ?? ""),
    cells: columns.map(({ cell }) => cell(id)),
    isKept: step.removedBy[id] === 0,
    isPicked: id === pick?.id,
    fate: fateOf(step, id, t),
  };
}

/** One scale for all. It holds still as a slider moves, until some bar needs more room. */
function unitOf(columns: ChartColumn[], rows: Row[], step: Step): number {
  const favourite = step.modelProbabilities[favouritesOf(step)[0] ?? 0] ?? 0;
  const units = columns.map(({ key, rail, isTotal }, index) => {
    const ends = rows.flatMap(({ cells }) => [cells[index]?.bar?.size, cells[index]?.tick]);
    const least = key === "model" ? favourite : Math.min(1, 1.6 * favourite);
    return isTotal ? Infinity : rail / Math.max(least, ...ends.map((end) => end ?? 0));
  });
  return Math.min(...units);
}

export function chartOf(display: Display, layout: ChartLayout, t: Translate): Chart {
  const { step } = display;
  const { width, isNarrow, strip, all } = layout;
  const plain = layout.shown.map((key) =>
    columnOf(step, key, { ...layout, every: layout.every ?? all }, t),
  );
  const contents = tableLines(step, pinnedIn(display), layout.lines).map((line) =>
    rowOf(line, display, plain, t),
  );
  const ids = contents.flatMap(({ id }) => id ?? []);
  const mayLackLogits = isNarrow || !!layout.hidesLogits || !all.includes("model");
  const sizes = sizeColumns(layout, tokenRoom(display, mayLackLogits, ids));
  const columns = plain.map((column, index) => ({
    ...column,
    ...(sizes.columns[index] as Sized),
    number: all.length > 1 || strip === "upright" ? all.indexOf(column.key) + 1 : undefined,
  }));
  let top = 0;
  const rows = contents.map((row): Row => {
    const lines = row.kind === "token" ? inLines(row.label, sizes.lettersInLine) : [row.label];
    const isCut = lines.length > MOST_LINES;
    if (isCut) lines.push(cutTo(lines.splice(MOST_LINES - 1).join(""), sizes.lettersInLine));
    const height = ROW_HEIGHT + (lines.length - 1) * WRAPPED_LINE;
    top += height;
    const isTooLong = row.fate && FATE_LETTER * row.fate.brief.length > (columns.at(-1)?.rail ?? 0);
    const fate = row.fate && isTooLong ? { ...row.fate, brief: "✕" } : row.fate;
    return { ...row, lines, isCut, fate, top: top - height, height };
  });
  const [least, most] = [STRIP_ROWS.least * ROW_HEIGHT, STRIP_ROWS.most * ROW_HEIGHT];
  return {
    ...sizes,
    display,
    width,
    isNarrow,
    hasStrip: strip !== "none",
    columns,
    unit: unitOf(columns, rows, step),
    rows,
    height: top,
    segments: segmentsOf(display, new Set(ids)),
    stripHeight: strip === "upright" ? Math.max(least, Math.min(most, top)) : undefined,
  };
}
