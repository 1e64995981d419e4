import Papa from "papaparse";
import type { Curve } from "../../engine/api.ts";
import { NOT_PLAIN_TEXT, unwrapped, visible } from "../../sources/spelling.ts";
import { attributeOf } from "../../workspace/controls.ts";
import type { Steps } from "../../workspace/jobs.ts";
import { kindOf } from "../../workspace/lane-kind.ts";
import { type Draw, pathTo, type Run, remover, type Stats } from "../../workspace/run.ts";
import type { Settings } from "../../workspace/settings.ts";
import { computeStats } from "../../workspace/stats.ts";
import type { Stepper } from "../../workspace/stepper.ts";
import type { Display } from "../chart/display.ts";

type Cell = string | number;

// Else a token such as “a” would lose its own quotes when it is read back.
const quotes = (cell: Cell): boolean => unwrapped(String(cell).trim()) !== String(cell);

export const lineOf = (cells: Cell[]): string =>
  `${Papa.unparse([cells], { escapeFormulae: NOT_PLAIN_TEXT, quotes })}\r\n`;

/** The byte order mark tells Excel that this is UTF-8. */
export const fileOf = (fields: string[], lines: string[]): string =>
  `\uFEFF${lineOf(fields)}${lines.join("")}`;

/** A spreadsheet keeps 15 digits of a number, so a longer seed stays text. */
export const seedCell = (seed: string): Cell => (/^\d{1,15}$/.test(seed) ? Number(seed) : seed);

export const paramsCell = (params: object): string =>
  JSON.stringify(params, (_, value) => (value === -Infinity ? "ban" : value));

/** Yields after each token. */
export function* tableCsv({ step, vocabulary, pick }: Display): Steps<string> {
  const columns: Record<string, (id: number) => Cell> = {
    token: (id) => visible(vocabulary[id] ?? ""),
    id: (id) => id,
    logit: (id) => step.logits[id] ?? 0,
    model_probability: (id) => step.modelProbabilities[id] ?? 0,
    cumulative: (id) => step.cumulative[id] ?? 0,
    final_probability: (id) => step.probabilities[id] ?? 0,
    removed_by: (id) => remover(step, id) ?? "",
    picked: (id) => (id === pick?.id ? "yes" : ""),
  };
  const lines: string[] = [];
  for (const id of step.order) {
    lines.push(lineOf(Object.values(columns).map((cell) => cell(id))));
    yield;
  }
  return fileOf(Object.keys(columns), lines);
}

type Column = (draw: Draw, stats: Stats) => Cell;

/** Empty in a lane that samples nothing. */
const sampled =
  (column: Column): Column =>
  (draw, stats) =>
    kindOf(draw.settings) ? "" : column(draw, stats);

function paramsOf(settings: Settings): object {
  const { temperature: _, ...heeded } = settings.params;
  return kindOf(settings) ? { beams: settings.beams, ...heeded } : settings.params;
}

const STEP_COLUMNS: Record<string, Column> = {
  step: ({ depth }) => depth + 1,
  token: ({ token }) => visible(token),
  position: (_, { position }) => position,
  u: sampled((_, { u }) => u),
  probability: (_, { probability }) => probability,
  kept: (_, { keptCount }) => keptCount,
  entropy_bits: (_, { entropy }) => entropy,
  margin: sampled((_, { margin }) => margin),
  forced: ({ forced }) => (forced ? "yes" : ""),
  seed: sampled(({ settings }) => seedCell(settings.seed)),
  mode: ({ settings }) => attributeOf(kindOf(settings) ?? settings.mode),
  params: ({ settings }) => paramsCell(paramsOf(settings)),
  model_probability: (_, { modelProbability }) => modelProbability,
};
const STEP_FIELDS = Object.keys(STEP_COLUMNS);

/** Yields after each step of the current path. */
function* stepLines({ origin, tip }: Run, stepper: Stepper, first: Cell[] = []): Steps<string[]> {
  const lines: string[] = [];
  for (const draw of pathTo(tip)) {
    const stats = draw.stats ?? (yield* computeStats(origin, draw, stepper));
    const cells = Object.values(STEP_COLUMNS).map((cell) => cell(draw, stats));
    lines.push(lineOf([...first, ...cells]));
    yield;
  }
  return lines;
}

export function* runCsv(run: Run, stepper: Stepper): Steps<string> {
  return fileOf(STEP_FIELDS, yield* stepLines(run, stepper));
}

/** A row for each step of each lane. */
export function* lanesCsv(
  lanes: readonly { name: string; source: string; run: Run }[],
  stepper: Stepper,
): Steps<string> {
  const lines: string[][] = [];
  for (const { name, source, run } of lanes)
    lines.push(yield* stepLines(run, stepper, [name, source]));
  return fileOf(["lane", "source", ...STEP_FIELDS], lines.flat());
}

/** A row for each checkpoint. */
export const curveCsv = ({ checkpoints }: Curve): string =>
  fileOf(
    ["step", "unseen_bits", "seen_bits", "probe_probability", "sample"],
    checkpoints.map(({ step, unseen, seen, chance, sample }) =>
      lineOf([step, unseen, seen, chance, sample]),
    ),
  );
