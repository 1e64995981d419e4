// The chart of the step on screen: which columns show, and how many lines there is room for.

import { memo, memoFor } from "../../base/memo.ts";
import type { OrderedStage, StageName } from "../../engine/api.ts";
import { slidersOf, stageOf } from "../../workspace/controls.ts";
import { checked } from "../../workspace/work.ts";
import { type Display, shownDisplay } from "../display.ts";
import type { Host } from "../feature.ts";
import { isNarrow, type Room } from "../room.ts";
import type { Translate } from "../strings.ts";
import { type Chart, chartOf } from "./chart.ts";
import { type ColumnKey, stagesOnShow } from "./columns.ts";
import { fits, ROW_HEIGHT, TABLE_EM, tokenWidth } from "./sizes.ts";

const LINES = { least: 6, usual: 12, narrow: 11 };
/** A table of so few tokens shows them all, in a window at least so tall. */
const SMALL_TABLE = { tokens: 24, height: 49 };
/** In the widget's em: all that is not a line of the table, and a further row of anything. */
const AROUND_THE_LINES = 21.1;
const FURTHER_ROW = 2.1;
/** Below each of these widths something takes another row: the sentence, and then the modes. */
const ROOMY = [58, 55];

export interface Pipeline {
  chart: Chart;
  /** Every column, whether or not it shows. */
  all: readonly ColumnKey[];
  /** Those that show with their sliders on top. The mode's other sliders stand above the table. */
  withSlider: readonly ColumnKey[];
}

/** What the reader has asked of the table. */
export interface TableWishes {
  readonly extraRows: number;
  /** The columns to show first where not all fit, the latest wish first. */
  readonly columns: readonly ColumnKey[];
}

function linesFor(room: Room, tokens: number, furtherRows: number): number {
  const isSmall = tokens <= SMALL_TABLE.tokens && room.height >= SMALL_TABLE.height;
  if (isSmall) return tokens + 1;
  // A phone scrolls anyway.
  if (isNarrow(room)) return LINES.narrow;
  const rows = furtherRows + ROOMY.filter((width) => room.width < width).length;
  const left = room.height - AROUND_THE_LINES - FURTHER_ROW * rows;
  return Math.max(LINES.least, Math.min(LINES.usual, Math.floor(left / (ROW_HEIGHT * TABLE_EM))));
}

/** The stage that made the cut, the temperature, the others that ran, and then the idle ones. */
function byInterest({ step }: Display, stages: StageName[], isAlone: boolean): ColumnKey[] {
  const ran = step.stages.map(({ name }) => name);
  const first: unknown[] = isAlone
    ? ["bias", "penalties", "temperature"]
    : [step.cutBy, "temperature"];
  const leading = first.flatMap((name) => ran.find((each) => each === name) ?? []);
  return isAlone ? [...leading, "model"] : [...leading, ...ran, ...stages];
}

function pipelineMaker(t: Translate): (...all: Inputs) => Pipeline {
  // It must hold still while a slider is dragged, since a column that folds takes its slider along.
  let interest: { of: string; keys: ColumnKey[] } | undefined;
  return (display, mode, order, room, wishes, notices) => {
    const slid = slidersOf(mode).map(stageOf);
    const stages = stagesOnShow(display.step, slid, order);
    const all: ColumnKey[] = ["model", ...stages, "final"];
    const narrow = isNarrow(room);
    const of = String([narrow, ...stages]);
    if (interest?.of !== of) interest = { of, keys: byInterest(display, stages, narrow) };

    const width = room.width / TABLE_EM;
    const layoutOf = (keys: ColumnKey[]) => ({
      width,
      isNarrow: narrow,
      shown: all.filter((key) => key === "final" || keys.includes(key)),
      withSlider: narrow ? [] : slid.filter((name) => keys.includes(name)),
    });
    const wanted = [...wishes.columns, ...interest.keys].filter((key) => all.includes(key));
    const keys: ColumnKey[] = narrow ? [] : ["model"];
    const token = tokenWidth(display, narrow);
    for (const key of new Set(wanted)) {
      const isFirst = keys.length === (narrow ? 0 : 1);
      if (isFirst || (!narrow && fits(layoutOf([...keys, key]), token))) keys.push(key);
    }
    const layout = layoutOf(keys);
    const foldRows = Math.ceil((all.length - layout.shown.length) / Math.floor(room.width / 14));
    const lines = linesFor(room, display.step.order.length, notices + foldRows) + wishes.extraRows;
    return {
      chart: chartOf(display, { ...layout, all, lines }, t),
      all,
      withSlider: layout.withSlider,
    };
  };
}

type Inputs = [
  display: Display,
  mode: string,
  order: readonly OrderedStage[],
  room: Room,
  wishes: TableWishes,
  notices: number,
];

const makerFor = memoFor((host: Host) => {
  const make = pipelineMaker(host.t);
  // The last argument is there to be compared: labels are part of a chart.
  return memo((_labels: unknown, ...all: Inputs) => make(...all));
});
const displayFor = memoFor(shownDisplay);

export function currentPipeline(host: Host): Pipeline | undefined {
  const { workspace } = host;
  const { work } = workspace;
  const display = displayFor(workspace.shown());
  if (!display) return undefined;
  const notices = host.notices().length + display.step.notices.length;
  const [{ mode }, { order }] = [work.main.controls, checked(work, work.main)];
  return makerFor(host)(host.labels, display, mode, order, host.room, host.table, notices);
}
