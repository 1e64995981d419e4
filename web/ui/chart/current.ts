// The chart of the step on screen.

import { memoFor } from "../../base/memo.ts";
import { isChat } from "../../sources/source.ts";
import { type Field, isOff, slidersOf, stageOf } from "../../workspace/controls.ts";
import { checked } from "../../workspace/work.ts";
import type { ChartOptions, Host } from "../host.ts";
import { FIELD_STAGES, showsColumn } from "../layout/figure.ts";
import { halfOf } from "../layout/room.ts";
import { lettersIn } from "../text/tokens.ts";
import type { ColumnKey } from "./columns.ts";
import { shownDisplay } from "./display.ts";
import { type ChartRequest, type Pipeline, pipelineMaker } from "./pipeline.ts";
import { lettersWithin } from "./sizes.ts";

export type ForChart = "layout" | "author" | "notices";

const TOKENS_IN_A_ROW = 10;
/** In rows: what a chat adds to the text's box, and a second line to the prompt's. */
const TALLER = { chat: 1.8, prompt: 0.65 };
/** In em: what shares a row with the prompt in full screen. */
const BESIDE_THE_PROMPT = 36;

const makerFor = memoFor((host: Host) => pipelineMaker(host.t));

/** A figure has no use for a control that is off and cannot be switched on. */
export function isOnShow(host: Host<"author">, field: Field): boolean {
  const { figure } = host.author;
  if (!figure) return true;
  const { control } = field;
  const { controls } = host.workspace.work.main;
  const isDead = host.author.isLocked(control) && isOff(control, controls[control]);
  return showsColumn(figure, stageOf(field)) && !isDead;
}

export const slidersOnShow = (host: Host<"author">, mode?: string): Field[] => {
  const { controls } = host.workspace.work.main;
  return slidersOf({ ...controls, mode: mode ?? controls.mode }).filter((field) =>
    isOnShow(host, field),
  );
};

/** About how many further rows the prompt takes above the table: its tokens, markup and field. */
function promptRowsOf({ workspace, layout }: Host<"layout">): number {
  const { source, prompt } = workspace.run.origin;
  const isLong =
    layout.isFullScreen &&
    (prompt.includes("\n") ||
      lettersIn(prompt) > lettersWithin(layout.room.width - BESIDE_THE_PROMPT));
  const ofField = isLong ? TALLER.prompt : 0;
  const ofText = ofField + (isChat(source) ? TALLER.chat : 0);
  if (layout.isPromptFolded || !source.presentation.hasTokenRow) return ofText;
  const ofTokens = Math.min(2, Math.ceil(source.read(prompt).ids.length / TOKENS_IN_A_ROW));
  return ofText + ofTokens;
}

export function requestOf(host: Host<ForChart>, mode?: string): ChartRequest {
  const { workspace } = host;
  const { room } = host.layout;
  const { figure } = host.author;
  const { work } = workspace;
  const slid = slidersOnShow(host, mode).map(stageOf);
  const withFields = FIELD_STAGES.filter((name) => name !== "noise" && figure?.includes(name));
  const isPaired = host.author.secondTable !== undefined;
  return {
    room: isPaired ? halfOf(room) : room,
    options: host.layout.chartOptions,
    figure,
    hidesLogits: host.author.hides("logits"),
    rows: host.author.rows,
    slid,
    idle: [...withFields, ...slid],
    order: checked(work, work.main).order,
    furtherRows:
      host.notices().length + (workspace.shown().step?.messages.length ?? 0) + promptRowsOf(host),
    isPaired,
  };
}

export function currentPipeline(
  host: Host<ForChart>,
  request = requestOf(host),
  labels = host.labels,
): Pipeline | undefined {
  const display = shownDisplay(host.workspace.shown());
  return display && makerFor(host)(display, request, labels);
}

export function changeChart(host: Host<"layout">, changes: Partial<ChartOptions>): void {
  host.layout.chartOptions = { ...host.layout.chartOptions, ...changes };
  host.update();
}

/** Asks for a column that had no room. */
export function showColumn(host: Host<"layout">, key: ColumnKey): void {
  const { columns } = host.layout.chartOptions;
  if (columns[0] !== key) changeChart(host, { columns: [...new Set([key, ...columns])] });
}
