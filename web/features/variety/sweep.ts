// Draws a few texts at each value of a setting, for each method.

import { type Controls, readControls, settingsOrThrow } from "../../workspace/controls.ts";
import type { Steps } from "../../workspace/jobs.ts";
import { rollouts, seedsFrom } from "../../workspace/rollout.ts";
import { type Run, textOf } from "../../workspace/run.ts";
import type { Settings } from "../../workspace/settings.ts";
import { perplexityFrom } from "../../workspace/stats.ts";
import type { Stepper } from "../../workspace/stepper.ts";
import { type Variety, varietyOf } from "./measures.ts";

const TEMPERATURES = [0.3, 0.6, 0.9, 1.2, 1.5, 2];

/** Each method's own setting, from tame to wild. */
const OWN_SETTINGS = {
  temperature: ["temperature", TEMPERATURES],
  "top-k": ["k", [1, 2, 3, 5, 10, 40]],
  "top-p": ["p", [0.3, 0.5, 0.7, 0.85, 0.95, 0.99]],
  "min-p": ["minP", [0.7, 0.4, 0.2, 0.1, 0.03, 0.01]],
} as const;

export type Method = keyof typeof OWN_SETTINGS;
export const METHODS = Object.keys(OWN_SETTINGS) as Method[];
export const POINTS = METHODS.length * TEMPERATURES.length;

export interface Plan {
  swept: "temperature" | "ownSetting";
  seeds: number;
  length: number;
}

/** Its figures are over all its texts. */
export interface Point extends Variety {
  method: Method;
  /** What sets it apart from the main run's controls. */
  controls: Partial<Controls>;
  settings: Settings;
  perplexity: number;
  texts: { seed: string; text: string; count: number }[];
}

function* measure(run: Run, settings: Settings, plan: Plan, stepper: Stepper) {
  const extent = { seeds: seedsFrom(settings.seed, plan.seeds), length: plan.length };
  const made = yield* rollouts(run, settings, extent, stepper);
  const before = textOf(run);
  const texts = made.map(({ seed, tokens }) => ({
    seed,
    text: run.origin.source.textsOf(tokens, before).join(""),
    count: tokens.length,
  }));
  const varieties = texts.map(({ text }) => varietyOf(text));
  const mean = (key: keyof Variety): number =>
    varieties.reduce((sum, each) => sum + each[key], 0) / texts.length;
  return {
    settings,
    texts,
    perplexity: perplexityFrom(made.flatMap(({ surprisals }) => surprisals)) ?? 1,
    distinct: mean("distinct"),
    repetition: mean("repetition"),
  };
}

/** Adds each point to `points` as it is made. The lines grow side by side, so a stopped sweep is fair. */
export function* sweep(
  run: Run,
  main: Controls,
  plan: Plan,
  stepper: Stepper,
  points: Point[],
): Steps {
  for (const index of TEMPERATURES.keys()) {
    for (const method of METHODS) {
      const [control, values] = OWN_SETTINGS[plan.swept === "temperature" ? "temperature" : method];
      const controls = { mode: method, [control]: String(values[index]) };
      const settings = settingsOrThrow(readControls({ ...main, ...controls }, run.origin.source));
      points.push({ method, controls, ...(yield* measure(run, settings, plan, stepper)) });
    }
  }
}
