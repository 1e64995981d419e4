// The sampler's controls. They hold text as it was typed, so a bad value stays to be corrected.

import { worded } from "../base/messages.ts";
import type { Mode, OrderedStage, Params, Runtime, StageName } from "../engine/api.ts";
import {
  PARAMETERS,
  type ParamControl,
  type Parameter,
  parametersOf,
  STAGES,
} from "../engine/catalogue.ts";
import { checkSeed, describe, isPlainObject, messageOf } from "../engine/checks.ts";
import type { Source } from "../sources/source.ts";
import { readNumber } from "../sources/spelling.ts";
import { readBias, writeBias } from "./bias.ts";
import { paramsById, type Setup } from "./setup.ts";

export type Control = "mode" | "seed" | ParamControl;
export type Controls = Readonly<Record<Control, string>>;
export type Errors = Partial<Record<Control, string>>;

/** A parameter that has a control. */
export type Field = Parameter & { control: ParamControl };

export const FIELDS = PARAMETERS.filter((each): each is Field => each.control !== "");
export const CONTROLS: readonly Control[] = ["mode", "seed", ...FIELDS.map((each) => each.control)];

export const attributeOf = (name: string): string =>
  name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

export const readList = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean);

function requireNumber(text: string): number {
  const value = readNumber(text);
  if (value === undefined) throw new Error(worded("typeNumber", { value: describe(text) }));
  return value;
}

const READERS = { number: requireNumber, choice: String, bias: readBias, names: readList };

function write(value: unknown): string {
  if (isPlainObject(value)) return writeBias(value as Record<string, number>);
  return Array.isArray(value) ? value.join(" ") : String(value);
}

/** The text that means "not set". No runtime is Tokenstep's own rules. */
function offText({ key, type, off, choices }: Field): string {
  if (type === "number") return String(off);
  return key === "runtime" ? "" : (choices[0] ?? "");
}

/** A temperature of 1 changes nothing either, but nobody calls it off. */
export function isOff(control: Control, text: string): boolean {
  const field = FIELDS.find((each) => each.control === control);
  if (field?.type === "bias") return text.trim() === "";
  return field?.type === "number" && control !== "temperature" && readNumber(text) === field.off;
}

const byControl = (textOf: (field: Field) => string): Record<ParamControl, string> =>
  Object.fromEntries(FIELDS.map((field) => [field.control, textOf(field)])) as Controls;

export const ALL_OFF = byControl(offText);

export const DEFAULT_CONTROLS: Controls = {
  mode: "top-p",
  seed: "42",
  ...byControl((field) => (field.type === "number" ? String(field.usual) : offText(field))),
};

/** Starting points, not any product's official values. */
export const CONTROL_PRESETS = {
  code: { ...ALL_OFF, mode: "combined", temperature: "0.2", p: "0.95" },
  chat: { ...ALL_OFF, mode: "combined", temperature: "0.7", k: "40", p: "0.9" },
  creative: { ...ALL_OFF, mode: "combined", temperature: "1.2", minP: "0.05" },
} satisfies Record<string, Partial<Controls>>;

export const isNumeric = (name: string): boolean =>
  FIELDS.some(({ control, type }) => control === name && type === "number");

/** The sliders that a mode shows. It ignores the others. */
export function slidersOf(mode: string): Field[] {
  const own = parametersOf(mode);
  return FIELDS.filter((field) => field.slider && own.includes(field));
}

export const stageOf = (field: Field): StageName =>
  STAGES.find(({ parameters }) => parameters.some(({ key }) => key === field.key))
    ?.name as StageName;

export const sliderOf = (stage: string): Field | undefined =>
  FIELDS.find((field) => field.slider && stageOf(field) === stage);

/** What the mode's setup is made from. The runtime is first, since it decides what is valid. */
function fieldsInUse(controls: Controls): Field[] {
  const sliders = slidersOf(controls.mode);
  const used = FIELDS.filter((field) =>
    field.slider ? sliders.includes(field) : controls[field.control].trim() !== offText(field),
  );
  const isRuntime = ({ key }: Field): boolean => key === "runtime";
  return [...used.filter(isRuntime), ...used.filter((field) => !isRuntime(field))];
}

export const controlsInUse = (controls: Controls): ParamControl[] =>
  fieldsInUse(controls).map(({ control }) => control);

/** A setup if every control in use is valid; otherwise a message for each one that is not. */
export interface Checked {
  setup?: Setup;
  errors: Errors;
  /** That of the runtime, or else the one chosen, or else the usual one. */
  order: OrderedStage[];
}

export function setupOrThrow({ setup, errors }: Checked): Setup {
  if (setup) return setup;
  throw new Error(Object.values(errors).join(" "));
}

export function readControls(controls: Controls, source: Source): Checked {
  const errors: Errors = {};
  const setup: Setup = { mode: controls.mode as Mode, params: {}, seed: controls.seed.trim() };
  const attempt = (control: Control, check: () => unknown): void => {
    try {
      check();
    } catch (error) {
      errors[control] = messageOf(error);
    }
  };
  attempt("mode", () => source.engine.check(setup.mode, {}));
  attempt("seed", () => checkSeed(setup.seed));
  for (const { control, key, type } of fieldsInUse(controls)) {
    attempt(control, () => {
      const param = { [key]: READERS[type](controls[control].trim()) };
      const { runtime } = setup.params;
      // A model that is not here yet has no tokens to hold a bias against.
      const mustWait = type === "bias" && source.isLive && source.problem;
      if (!mustWait) source.engine.check("combined", paramsById({ runtime, ...param }, source));
      Object.assign(setup.params, param);
    });
  }
  const { runtime, order: chosen } = setup.params;
  const { order } = source.engine.check("combined", { runtime, order: chosen });
  return Object.keys(errors).length > 0 ? { errors, order } : { setup, errors, order };
}

/** A slider that the mode ignores, or fills in by itself, gets its usual value. */
export function controlsOf({ mode, params, seed }: Setup): Controls {
  const textOf = (field: Field): string => {
    const value: unknown = params[field.key] ?? params[field.alias as keyof Params];
    const isIgnored = field.key === "temperature" && mode === "greedy";
    if (value !== undefined && !isIgnored) return write(value);
    const isLeftOff = mode === "combined" || (field.key === "temperature" && !isIgnored);
    return isLeftOff ? offText(field) : DEFAULT_CONTROLS[field.control];
  };
  return { mode, seed, ...byControl(textOf) };
}

export function runtimeDefaults(runtime: Runtime, defaults: Params): Partial<Controls> {
  const { seed: _, ...controls } = controlsOf({
    mode: "combined",
    params: { ...defaults, runtime },
    seed: "",
  });
  return controls;
}
