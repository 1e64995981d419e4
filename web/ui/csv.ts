import Papa from "papaparse";
import { NOT_PLAIN_TEXT, unwrapped, visible } from "../sources/spelling.ts";
import type { Steps } from "../workspace/jobs.ts";
import { idIn, pathTo, type Run, remover } from "../workspace/run.ts";
import type { Stepper } from "../workspace/stepper.ts";
import type { Display } from "./display.ts";

type Cell = string | number;

function toCsv(fields: string[], data: Cell[][]): string {
  // Else a token such as “a” would lose its own quotes when it is read back.
  const quotes = (cell: Cell): boolean => unwrapped(String(cell).trim()) !== String(cell);
  // The byte order mark tells Excel that this is UTF-8.
  return `\uFEFF${Papa.unparse({ fields, data }, { escapeFormulae: NOT_PLAIN_TEXT, quotes })}\r\n`;
}

export function tableCsv({ step, vocabulary, pick }: Display): string {
  return toCsv(
    [
      "token",
      "id",
      "logit",
      "model_probability",
      "cumulative",
      "final_probability",
      "removed_by",
      "picked",
    ],
    Array.from(step.order, (id) => [
      visible(vocabulary[id] ?? ""),
      id,
      step.logits[id] ?? 0,
      step.modelProbabilities[id] ?? 0,
      step.cumulative[id] ?? 0,
      step.probabilities[id] ?? 0,
      remover(step, id) ?? "",
      id === pick?.id ? "yes" : "",
    ]),
  );
}

const STEP_FIELDS = [
  "step",
  "token",
  "position",
  "u",
  "probability",
  "kept",
  "entropy_bits",
  "margin",
  "forced",
  "seed",
  "mode",
  "params",
];

/** Yields after each step of the current path, since each is computed again. */
function* stepRows({ origin, tip }: Run, stepper: Stepper): Steps<Cell[][]> {
  const rows: Cell[][] = [];
  for (const draw of pathTo(tip)) {
    yield* stepper.read(origin, draw.parent);
    const step = stepper.stepAfter(origin, draw.parent, draw.setup);
    const { mode, params, seed } = draw.setup;
    rows.push([
      draw.depth + 1,
      visible(draw.token),
      step.position,
      step.u,
      step.probabilities[idIn(origin.source, draw) ?? -1] ?? 0,
      step.keptCount,
      step.entropy,
      step.margin,
      draw.forced ? "yes" : "",
      // A spreadsheet keeps 15 digits of a number, so a longer seed stays text.
      /^\d{1,15}$/.test(seed) ? Number(seed) : seed,
      mode,
      JSON.stringify(params, (_, value) => (value === -Infinity ? "ban" : value)),
    ]);
    yield;
  }
  return rows;
}

export function* runCsv(run: Run, stepper: Stepper): Steps<string> {
  return toCsv(STEP_FIELDS, yield* stepRows(run, stepper));
}

/** A row for each step of each lane. */
export function* lanesCsv(
  lanes: readonly { name: string; source: string; run: Run }[],
  stepper: Stepper,
): Steps<string> {
  const rows: Cell[][] = [];
  for (const { name, source, run } of lanes) {
    for (const row of yield* stepRows(run, stepper)) rows.push([name, source, ...row]);
  }
  return toCsv(["lane", "source", ...STEP_FIELDS], rows);
}
