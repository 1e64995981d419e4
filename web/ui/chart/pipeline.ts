// Lays out a step as a chart: which columns show, and how many lines there is room for.

import { memo } from "../../base/memo.ts";
import type { OrderedStage, StageName } from "../../engine/api.ts";
import { OPTIONAL_STAGES } from "../../engine/catalogue.ts";
import type { Translate } from "../../strings/translate.ts";
import type { ChartOptions, Host } from "../host.ts";
import { type Figure, shows } from "../layout/figure.ts";
import { isNarrow, type Room } from "../layout/room.ts";
import { type Chart, chartOf } from "./chart.ts";
import { type ColumnKey, stagesOnShow } from "./columns.ts";
import type { Display } from "./display.ts";
import { columnsIn, stepIn } from "./in-figure.ts";
import { type ColumnLayout, fits, hasWords, ROW_HEIGHT, TABLE_EM, tokenRoom } from "./sizes.ts";

const LINES = { least: 6, usual: 12, narrow: 11 };
/** A table of so few tokens shows them all: in a figure, or in a window at least so tall. */
export const SMALL_TABLE = { tokens: 24, height: 49 };
/** In the widget's em: all that is not a line of the table, and a further row of anything. */
const AROUND_THE_LINES = 21.1;
const FURTHER_ROW = 2.1;
/** Below each of these widths something takes another row: the sentence, and then the modes. */
const ROOMY = [58, 55];

export interface Pipeline {
  chart: Chart;
  /** Every column, whether or not there is room for it. */
  all: readonly ColumnKey[];
  /** Those that show with their sliders on top. The mode's other sliders stand above the table. */
  withSlider: readonly ColumnKey[];
}

/** Plain data, so that two can be compared. */
export interface ChartRequest {
  room: Room;
  options: ChartOptions;
  figure: Figure;
  hidesLogits: boolean;
  /** The author's number of lines. */
  rows: number | undefined;
  /** Stages that have a slider, and those that get a column even when they do not run. */
  slid: StageName[];
  idle: StageName[];
  order: readonly OrderedStage[];
  /** Notices, and whatever else stands above the table for now, in rows. */
  furtherRows: number;
  /** One of two that share their sliders. */
  isPaired: boolean;
}

/** With the height that they may take, in the table's em, where the window sets one. */
function linesFor(request: ChartRequest, tokens: number, foldRows: number): [number, number?] {
  const { room, figure, rows, furtherRows } = request;
  if (rows !== undefined) return [rows];
  if (tokens <= SMALL_TABLE.tokens && (figure || room.height >= SMALL_TABLE.height))
    return [tokens + 1];
  // A figure's page scrolls anyway, and so does a phone.
  if (figure || isNarrow(room)) return [LINES.narrow];
  const further = furtherRows + foldRows + ROOMY.filter((width) => room.width < width).length;
  const height = (room.height - AROUND_THE_LINES - FURTHER_ROW * further) / TABLE_EM;
  return [Math.max(LINES.least, Math.min(LINES.usual, Math.floor(height / ROW_HEIGHT))), height];
}

/** For a table in a panel, which scrolls: no fewer lines than the main one has in any window. */
export function linesInPanel({ workspace, author, layout }: Host<"layout" | "author">): number {
  const tokens = workspace.run.origin.source.vocabulary.length;
  const usual = tokens <= SMALL_TABLE.tokens ? tokens + 1 : LINES.usual;
  return (author.rows ?? usual) + layout.chartOptions.extraRows;
}

const ADDED = OPTIONAL_STAGES.map(({ name }) => name);

/** A pattern and added stages, the stage that made the cut, the temperature, the others that ran, and then the idle ones. */
function byInterest({ step }: Display, stages: StageName[], isAlone: boolean): ColumnKey[] {
  const ran = step.stages.map(({ name }) => name);
  const first: unknown[] = isAlone
    ? ["pattern", ...ADDED, "bias", "penalties", "temperature"]
    : ["pattern", ...ADDED, step.cutBy, "temperature"];
  const leading = first.flatMap((name) => ran.find((each) => each === name) ?? []);
  return isAlone ? [...leading, "model", ...stages] : [...leading, ...ran, ...stages, "model"];
}

type Maker = (display: Display, request: ChartRequest, labels: object) => Pipeline;

/** Gives the same object until the table changes. Labels are part of a chart. */
export function pipelineMaker(t: Translate): Maker {
  // It must hold still while a slider is dragged, since a column that folds takes its slider along.
  let interest: { of: string; keys: ColumnKey[] } | undefined;
  const make = (whole: Display, request: ChartRequest): Pipeline => {
    const { room, options, figure, slid, isPaired, hidesLogits } = request;
    const stages = stagesOnShow(whole.step, request.idle, request.order);
    const every: ColumnKey[] = ["model", ...stages, "final"];
    const all = columnsIn(figure, every);
    const display = figure ? { ...whole, step: stepIn(figure, whole.step, every) } : whole;
    const narrow = isNarrow(room) || isPaired;
    const isAlone = narrow && !figure;
    const of = String([isAlone, ...stages]);
    if (interest?.of !== of) interest = { of, keys: byInterest(display, stages, isAlone) };

    // Ribbons start from the chances. A figure has the room to spell out words along a flat strip.
    const isFlat = narrow || !all.includes("final") || (figure && hasWords(display));
    const strip = !shows(figure, "draw") ? "none" : isFlat ? "flat" : "upright";
    const hasSlidersOnTop = !narrow || (all.length === 1 && !isPaired);
    const layoutOf = (keys: ColumnKey[]): ColumnLayout => {
      const shown = all.filter((key) => key === all.at(-1) || keys.includes(key));
      return {
        width: room.width / TABLE_EM,
        isNarrow: narrow,
        strip,
        shown,
        hidesLogits,
        withSlider: hasSlidersOnTop ? slid.filter((name) => shown.includes(name)) : [],
      };
    };
    const fixed: ColumnKey[] = narrow ? [] : ["model"];
    const [first, ...others] = new Set(
      [...options.columns, ...interest.keys].filter(
        (key) => all.slice(0, -1).includes(key) && !fixed.includes(key),
      ),
    );
    const keys = first ? [...fixed, first] : fixed;
    const token = tokenRoom(display, narrow || hidesLogits || !all.includes("model"));
    for (const key of isAlone ? [] : others) {
      if (fits(layoutOf([...keys, key]), token)) keys.push(key);
    }
    const layout = layoutOf(keys);
    const foldRows = Math.ceil((all.length - layout.shown.length) / Math.floor(room.width / 14));
    const [lines, height = Infinity] = linesFor(request, display.step.order.length, foldRows);
    // A token that wraps takes the place of other lines, unless the reader has asked for more.
    const fitted = (count: number): Chart => {
      const chart = chartOf(display, { ...layout, all, every, lines: count }, t);
      const wraps = chart.rows.some((row) => row.lines.length > 1);
      const mayShed = wraps && count > LINES.least && options.extraRows === 0;
      return mayShed && chart.height > height ? fitted(count - 1) : chart;
    };
    return { chart: fitted(lines + options.extraRows), all, withSlider: layout.withSlider };
  };
  const latest = memo((display: Display, request: string, _labels: object) =>
    make(display, JSON.parse(request)),
  );
  return (display, request, labels) => latest(display, JSON.stringify(request), labels);
}
