// The sampler's controls. They hold text as it was typed, so a bad value stays to be corrected.

import type { Mode, Params } from "../engine/api.ts";
import { checkSeed, describe, isPlainObject } from "../engine/checks.ts";
import { readNumber } from "../tables/spelling.ts";
import { readBias, writeBias } from "./bias.ts";
import type { Setup, Source } from "./sources.ts";

export const DEFAULT_CONTROLS = {
  mode: "top-p",
  seed: "42",
  temperature: "0.7",
  k: "8",
  p: "0.9",
  minP: "0.1",
  typicalP: "1",
  bias: "",
  repetitionPenalty: "1",
  frequencyPenalty: "0",
  presencePenalty: "0",
  noise: "0",
  renormalize: "proportional",
  runtime: "",
  order: "",
  topPRule: "reaches",
};

export type Control = keyof typeof DEFAULT_CONTROLS;
export type Controls = Record<Control, string>;
export type Errors = Partial<Record<Control, string>>;
type ParamControl = Exclude<Control, "mode" | "seed">;

export const CONTROLS = Object.keys(DEFAULT_CONTROLS) as Control[];

/** The sliders that each mode shows. A mode ignores the others. */
export const SLIDERS_OF_MODE = {
  greedy: [],
  temperature: ["temperature"],
  "top-k": ["temperature", "k"],
  "top-p": ["temperature", "p"],
  "min-p": ["temperature", "minP"],
  combined: ["temperature", "k", "p", "minP", "typicalP"],
} as const satisfies Record<Mode, readonly Control[]>;

export const MODES = Object.keys(SLIDERS_OF_MODE) as Mode[];

export function slidersOf(mode: string): readonly (typeof SLIDERS_OF_MODE.combined)[number][] {
  return Object.hasOwn(SLIDERS_OF_MODE, mode) ? SLIDERS_OF_MODE[mode as Mode] : [];
}

interface Param {
  key: keyof Params;
  /** The text that means "not set". */
  off: string;
  read(text: string): unknown;
}

function number(text: string): number {
  const value = readNumber(text);
  if (value === undefined) throw new Error(`Type a number; got ${describe(text)}.`);
  return value;
}

export const readList = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean);

// `runtime` comes first, because the others are checked under it.
const PARAMS: Record<ParamControl, Param> = {
  runtime: { key: "runtime", off: "", read: String },
  temperature: { key: "temperature", off: "1", read: number },
  k: { key: "topK", off: "0", read: number },
  p: { key: "topP", off: "1", read: number },
  minP: { key: "minP", off: "0", read: number },
  typicalP: { key: "typicalP", off: "1", read: number },
  bias: { key: "logitBias", off: "", read: readBias },
  repetitionPenalty: { key: "repetitionPenalty", off: "1", read: number },
  frequencyPenalty: { key: "frequencyPenalty", off: "0", read: number },
  presencePenalty: { key: "presencePenalty", off: "0", read: number },
  noise: { key: "logitNoise", off: "0", read: number },
  renormalize: { key: "renormalize", off: "proportional", read: String },
  order: { key: "order", off: "", read: readList },
  topPRule: { key: "topPRule", off: "reaches", read: String },
};
const PARAM_CONTROLS = Object.keys(PARAMS) as ParamControl[];

export const isNumeric = (control: Control): boolean =>
  control in PARAMS && PARAMS[control as ParamControl].read === number;

const isSlider = (control: Control): boolean =>
  slidersOf("combined").some((name) => name === control);

/** The controls that the mode's setup is made from. */
export function controlsInUse(controls: Controls): ParamControl[] {
  const shown: readonly Control[] = slidersOf(controls.mode);
  return PARAM_CONTROLS.filter((control) =>
    isSlider(control) ? shown.includes(control) : controls[control].trim() !== PARAMS[control].off,
  );
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

function checkParam(source: Source, params: Params): void {
  const { logitBias = {}, ...others } = params;
  const unknown = Object.keys(logitBias).find((token) => source.idOf(token) === undefined);
  if (unknown !== undefined) throw new Error(`${describe(unknown)} is not one of the tokens.`);
  // The engine words its own refusals. Two logits are enough to ask it.
  const probe = Object.values(logitBias).some(Boolean) && { logitBias: { 0: 1 } };
  source.engine.sample([0, 0], "combined", { ...others, ...probe }, 0);
}

/** A setup if every control in use is valid; otherwise a message for each one that is not. */
export function readControls(
  controls: Controls,
  source: Source,
): { setup?: Setup; errors: Errors } {
  const errors: Errors = {};
  const setup: Setup = { mode: controls.mode as Mode, params: {}, seed: controls.seed.trim() };
  const attempt = (control: Control, check: () => unknown): void => {
    try {
      check();
    } catch (error) {
      errors[control] = messageOf(error);
    }
  };
  attempt("mode", () => source.engine.sample([0], setup.mode, {}, 0));
  attempt("seed", () => checkSeed(setup.seed));
  for (const control of controlsInUse(controls)) {
    attempt(control, () => {
      const param = { [PARAMS[control].key]: PARAMS[control].read(controls[control].trim()) };
      checkParam(source, { runtime: setup.params.runtime, ...param });
      Object.assign(setup.params, param);
    });
  }
  return Object.keys(errors).length > 0 ? { errors } : { setup, errors };
}

export function controlsOf({ mode, params, seed }: Setup): Controls {
  const controls: Controls = { ...DEFAULT_CONTROLS, mode, seed };
  const given: Params = { topK: params.k, topP: params.p, ...params };
  for (const control of PARAM_CONTROLS) {
    const value: unknown = given[PARAMS[control].key];
    if (isPlainObject(value)) controls[control] = writeBias(value as Record<string, number>);
    else if (value !== undefined)
      controls[control] = Array.isArray(value) ? value.join(" ") : String(value);
    else if (mode === "combined" || control === "temperature")
      controls[control] = PARAMS[control].off;
  }
  if (mode === "greedy") controls.temperature = DEFAULT_CONTROLS.temperature;
  return controls;
}

const ALL_OFF = Object.fromEntries(PARAM_CONTROLS.map((name) => [name, PARAMS[name].off]));

/** Starting points, not any product's official values. */
export const CONTROL_PRESETS = {
  code: { ...ALL_OFF, mode: "combined", temperature: "0.2", p: "0.95" },
  chat: { ...ALL_OFF, mode: "combined", temperature: "0.7", k: "40", p: "0.9" },
  creative: { ...ALL_OFF, mode: "combined", temperature: "1.2", minP: "0.05" },
} satisfies Record<string, Partial<Controls>>;

export function runtimeDefaults(source: Source, runtime: NonNullable<Params["runtime"]>): Controls {
  const params = { ...source.engine.runtimes[runtime].defaults, runtime };
  return controlsOf({ mode: "combined", params, seed: DEFAULT_CONTROLS.seed });
}
