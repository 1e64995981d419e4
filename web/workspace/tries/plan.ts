// Which tries the work asks for.

import { digestOf } from "../../base/digest.ts";
import { memoFor } from "../../base/memo.ts";
import { parametersOf } from "../../engine/catalogue.ts";
import { modelSpecOf, type Source } from "../../sources/source.ts";
import { failure } from "../../strings/message.ts";
import {
  type Controls,
  controlsOf,
  FIELDS,
  type Field,
  isInPipeline,
  readControls,
  settingsOrThrow,
} from "../controls.ts";
import { optionOf, readOption } from "../options.ts";
import { seedsFrom } from "../rollout.ts";
import { pathTo, type Run, tokensOf } from "../run.ts";
import { inKeyOrder, type Settings } from "../settings.ts";
import { startOf } from "../start.ts";
import { validSettings, type Work } from "../work.ts";
import { fieldNamed, usualValuesOf } from "./values.ts";

/** What sets some tries apart from the main run's controls. */
export type Variation = Partial<Controls>;

/** What a view draws where the options do not say. */
export interface Usual {
  tries: number;
  length: number;
}

/** The tries under one variation. */
export interface Row {
  controls: Variation;
  settings: Settings;
  /** It names all that decides a try, but for its seed. */
  key: string;
}

export interface Plan {
  /** The text that they go on from. */
  root: Run;
  seeds: readonly string[];
  length: number;
  rows: Row[];
}

/** A fixed table's later draws do not follow from its first. */
export const usualTries = ({ readsText, presentation }: Source): Usual => ({
  tries: 20,
  length: !readsText ? 1 : presentation.unit === "character" ? 24 : 12,
});

export const variedField = ({ options }: Work): Field | undefined =>
  fieldNamed(optionOf(options, "vary"));

/** For a slider that the mode ignores: the same settings in the mode that heeds them all. */
function asCombined(work: Work): Variation {
  const all = controlsOf({ ...validSettings(work, work.main), mode: "combined" });
  const sliders = FIELDS.filter(({ slider }) => slider);
  const values = sliders.map(({ control }) => [control, all[control]]);
  return { mode: "combined", ...Object.fromEntries(values) };
}

/** One for each value of the setting that is varied. Throws if there is no such list. */
export function variationsOf(work: Work): Variation[] {
  const field = variedField(work);
  if (!field) return [{}];
  const { controls } = work.main;
  if (!field.isSwitch && !isInPipeline(controls, field))
    throw failure("stageNotAdded", { setting: field.key });
  const typed = readOption(work.options, "varyValues");
  const isIgnored = field.slider && !parametersOf(controls.mode).includes(field);
  const mode = isIgnored && asCombined(work);
  const values = typed.length > 0 ? typed : usualValuesOf(field);
  return values.map((value) => ({ ...mode, [field.control]: String(value) }));
}

/** A model is the same wherever its file came from. */
const identityOf = memoFor((source: Source): string => {
  const model = modelSpecOf(source);
  const ofModel = model && [model.sha256, model.precision === "8-bit", model.chat, model.thinking];
  return digestOf(JSON.stringify(ofModel ?? source.spec));
});

/** Opening a try changes the seed, and must not change the tries around it. */
function seedsOf(work: Work, count: number): string[] {
  const { seed } = validSettings(work, work.main);
  const held = seedsFrom(readOption(work.options, "firstSeed") ?? seed, count);
  return held.includes(seed) ? held : seedsFrom(seed, count);
}

/** Throws if an option, or a setting at one of its values, is bad. */
export function planOf(work: Work, variations: Variation[], usual: Usual): Plan {
  const { options, main } = work;
  const { source, prompt } = main.run.origin;
  const root = startOf(work, "triesAfter");
  const length = readOption(options, "length") ?? usual.length;
  const seeds = seedsOf(work, readOption(options, "tries") ?? usual.tries);
  // A pattern holds from the draw at which it was set.
  const path = pathTo(root.tip);
  const drawn = [tokensOf(path), path.map(({ settings }) => settings.params.pattern)];
  const start = digestOf(JSON.stringify([identityOf(source), prompt, drawn, length]));
  const rows = variations.map((controls) => {
    const settings = settingsOrThrow(readControls({ ...main.controls, ...controls }, source));
    const key = digestOf(JSON.stringify([start, settings.mode, inKeyOrder(settings.params)]));
    return { controls, settings, key };
  });
  return { root, seeds, length, rows };
}
