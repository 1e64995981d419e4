// The sampler's controls. They hold text as it was typed, so a bad value stays to be corrected.

import type { Mode, OrderedStage, Params, Runtime, StageName } from "../engine/api.ts";
import {
  OPTIONAL_STAGES,
  omittedUnder,
  PARAMETERS,
  type ParamControl,
  type Parameter,
  parametersOf,
  STAGES,
} from "../engine/catalogue.ts";
import { checkSeed, describe, isPlainObject } from "../engine/checks.ts";
import { lacksModel, type Source } from "../sources/source.ts";
import { readNumber } from "../sources/spelling.ts";
import { errorOf, failure, inARow, type Message, messageOf } from "../strings/message.ts";
import { readBias, writeBias } from "./bias.ts";
import { withWindowStated } from "./migrations/llama-cpp-dry.ts";
import { paramsById, type Settings, withoutTokens } from "./settings.ts";
import { readTexts, writeTexts } from "./text-list.ts";

export type Control = "mode" | "seed" | ParamControl;
/** A lane may have one of these, which then takes the place of its mode. */
export const LANE_KINDS = ["beams", "typedText"] as const;
export type LaneKind = (typeof LANE_KINDS)[number];
export type Controls = Readonly<Record<Control, string>> & {
  readonly [Kind in LaneKind]?: string | undefined;
};
export type Errors = Partial<Record<Control | LaneKind, Message>>;

/** A parameter that has a control. */
export type Field = Parameter & { control: ParamControl };

export const FIELDS = PARAMETERS.filter((each): each is Field => each.control !== "");
export const CONTROLS: readonly Control[] = ["mode", "seed", ...FIELDS.map((each) => each.control)];

/** The control whose value a message finds fault with. */
export const controlAtFault = ({ field }: Message): Control | undefined =>
  field === "mode" || field === "seed" ? field : FIELDS.find(({ key }) => key === field)?.control;

const SHORT_NAMES = new Map([
  ["stopStrings", "stop"],
  ["typedText", "text"],
]);

export const attributeOf = (name: string): string =>
  SHORT_NAMES.get(name) ?? name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

export const readList = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean);

/** A Chinese or Japanese keyboard types full-width digits. */
const readSeed = (text: string): string =>
  text.trim().replace(/[０-９]/g, (digit) => digit.normalize("NFKC"));

function requireNumber(text: string, key: string): number {
  const value = readNumber(text);
  if (value === undefined) throw failure("typeNumber", { value: describe(text) }, key);
  return value;
}

const READERS = {
  number: requireNumber,
  choice: String,
  bias: readBias,
  names: readList,
  text: String,
  texts: readTexts,
  tokens: (text: string) => readTexts(text).filter(Boolean),
};

/** In these a space counts. */
const isText = ({ type }: Field): boolean => ["text", "texts", "tokens"].includes(type);

const typedIn = (controls: Controls, field: Field): string =>
  isText(field) ? controls[field.control] : controls[field.control].trim();

const fieldOf = (name: string): Field | undefined => FIELDS.find(({ control }) => control === name);

export const isNumeric = (name: string): boolean => fieldOf(name)?.type === "number";
export const isTextList = (name: string): boolean =>
  ["texts", "tokens"].includes(fieldOf(name)?.type ?? "");

/** Whether an empty field stands for the runtime's own value. */
export const followsRuntime = (name: string): boolean => !!fieldOf(name)?.followsRuntime;

/** In such a field, a list of none is written as one empty text. */
export const writeList = (name: string, texts: unknown): string =>
  writeTexts(texts) || (followsRuntime(name) ? '""' : "");

function write({ control }: Field, value: unknown): string {
  if (isTextList(control)) return writeList(control, value);
  if (isPlainObject(value)) return writeBias(value as Record<string, number>);
  return Array.isArray(value) ? value.join(" ") : String(value);
}

/** What an optional stage's switch holds until the stage is added. At 0 it is still in sight. */
export const NOT_ADDED = "off";

/** For each control of an optional stage, the one that switches that stage on. */
const SWITCHES = new Map(
  OPTIONAL_STAGES.flatMap(({ parameters }) =>
    parameters.map(({ control }) => [control, parameters[0]?.control as ParamControl]),
  ),
);

export const isOptional = ({ control }: Field): boolean => SWITCHES.has(control);

/** False for the fields of an optional stage that has not been added. */
export function isInPipeline(controls: Controls, { control }: Field): boolean {
  const own = SWITCHES.get(control);
  return !own || controls[own].trim() !== NOT_ADDED;
}

/** The text that means "not set". No runtime is Tokenstep's own rules. */
function offText(field: Field): string {
  const { key, type, off, choices, isSwitch } = field;
  if (field.followsRuntime) return "";
  if (type === "number") return isSwitch && isOptional(field) ? NOT_ADDED : String(off);
  return key === "runtime" ? "" : (choices[0] ?? "");
}

/** What an empty field stands for, where that is the runtime's own value. */
export function impliedText({ runtime }: Controls, field: Field): string | undefined {
  const own = field.followsRuntime && field.type === "number" ? field.off : undefined;
  const value = omittedUnder(runtime.trim(), field) ?? own;
  return value === undefined ? undefined : write(field, value);
}

/** A temperature of 1 changes nothing either, but nobody calls it off. */
export function isOff(control: Control, text: string): boolean {
  const field = fieldOf(control);
  if (field?.type === "bias") return text.trim() === "";
  if (field?.type !== "number" || !field.isSwitch || control === "temperature") return false;
  return readNumber(text) === field.off || text === offText(field);
}

const byControl = (textOf: (field: Field) => string): Record<ParamControl, string> =>
  Object.fromEntries(FIELDS.map((field) => [field.control, textOf(field)])) as Controls;

export const ALL_OFF = byControl(offText);

/** A preset or a runtime's defaults say how to draw, and leave alone what the text must be. */
function withoutTextRules(controls: Partial<Controls>): Partial<Controls> {
  const { pattern: _pattern, stopStrings: _stops, seed: _seed, ...others } = controls;
  return others;
}

const PLAIN = withoutTextRules(ALL_OFF);

export const DEFAULT_CONTROLS: Controls = {
  mode: "top-p",
  seed: "42",
  ...byControl((field) =>
    field.type === "number" && !isOptional(field) ? String(field.usual) : offText(field),
  ),
};

/** Starting points, not any product's official values. */
export const CONTROL_PRESETS = {
  code: { ...PLAIN, mode: "combined", temperature: "0.2", p: "0.95" },
  chat: { ...PLAIN, mode: "combined", temperature: "0.7", k: "40", p: "0.9" },
  creative: { ...PLAIN, mode: "combined", temperature: "1.2", minP: "0.05" },
} satisfies Record<string, Partial<Controls>>;

/** The sliders that a mode shows. It ignores the others. */
export function slidersOf(controls: Controls): Field[] {
  const own = parametersOf(controls.mode);
  return FIELDS.filter(
    (field) => field.slider && own.includes(field) && isInPipeline(controls, field),
  );
}

export const stageOf = (field: Field): StageName =>
  STAGES.find(({ parameters }) => parameters.some(({ key }) => key === field.key))
    ?.name as StageName;

export const sliderOf = (stage: string): Field | undefined =>
  FIELDS.find((field) => field.slider && stageOf(field) === stage);

/** What the mode's settings are made from. */
export function fieldsInUse(controls: Controls): Field[] {
  const sliders = slidersOf(controls);
  return FIELDS.filter((field) =>
    field.slider
      ? sliders.includes(field)
      : isInPipeline(controls, field) && typedIn(controls, field) !== offText(field),
  );
}

export const controlsInUse = (controls: Controls): ParamControl[] =>
  fieldsInUse(controls).map(({ control }) => control);

/** Settings if every control in use is valid; otherwise a message for each one that is not. */
export interface Checked {
  settings?: Settings;
  errors: Errors;
  /** That of the runtime, or else the one chosen, or else the usual one, with the stages added. */
  order: OrderedStage[];
  /** With the optional stages that the runtime has, added or not. */
  fullOrder: OrderedStage[];
}

export function settingsOrThrow({ settings, errors }: Checked): Settings {
  if (settings) return settings;
  throw errorOf(inARow(...(Object.values(errors) as [Message, ...Message[]])));
}

/** Without the optional stages that have not been added. */
export const inSight = (order: readonly OrderedStage[], controls: Controls): OrderedStage[] =>
  order.filter((stage) =>
    FIELDS.every((field) => isInPipeline(controls, field) || stageOf(field) !== stage),
  );

export function readControls(controls: Controls, source: Source): Checked {
  const errors: Errors = {};
  const seed = readSeed(controls.seed);
  const settings: Settings = { mode: controls.mode as Mode, params: {}, seed };
  const attempt = (control: Control, check: () => unknown): void => {
    try {
      check();
    } catch (error) {
      errors[control] = messageOf(error);
    }
  };
  attempt("mode", () => source.engine.check(settings.mode, {}));
  attempt("seed", () => checkSeed(seed));
  // The runtime is first, since it decides what is valid.
  const rankOf = ({ key }: Field): number => (key === "runtime" ? 0 : 1);
  for (const field of fieldsInUse(controls).sort((a, b) => rankOf(a) - rankOf(b))) {
    const { control, key, type } = field;
    attempt(control, () => {
      const param = { [key]: READERS[type](typedIn(controls, field), key) };
      if (!source.readsText && (key === "pattern" || key === "stop")) {
        throw failure("needsText", { setting: key }, key);
      }
      // A model that is not here yet has no tokens to hold these against.
      const mustWait = ["bias", "text", "tokens"].includes(type) && lacksModel(source);
      const known = { ...withoutTokens(settings.params), ...param };
      if (!mustWait) source.engine.check("combined", paramsById(known, source));
      Object.assign(settings.params, param);
    });
  }
  const { runtime, order: chosen } = settings.params;
  const { fullOrder } = source.engine.check("combined", { runtime, order: chosen });
  const reading = { errors, order: inSight(fullOrder, controls), fullOrder };
  if (Object.keys(errors).length > 0) return reading;
  return { settings: withWindowStated(settings), ...reading };
}

/** A slider that the mode ignores, or fills in by itself, gets its usual value. */
export function controlsOf({ mode, params, seed, beams, typedText }: Settings): Controls {
  const textOf = (field: Field): string => {
    const value: unknown = params[field.key] ?? params[field.alias as keyof Params];
    const isIgnored = field.key === "temperature" && mode === "greedy";
    if (value !== undefined && value === omittedUnder(params.runtime, field)) return offText(field);
    if (value !== undefined && !isIgnored) return write(field, value);
    const isLeftOff = mode === "combined" || (field.key === "temperature" && !isIgnored);
    return isLeftOff ? offText(field) : DEFAULT_CONTROLS[field.control];
  };
  const kind = typedText === undefined ? beams && { beams: String(beams) } : { typedText };
  return { mode, seed, ...byControl(textOf), ...kind };
}

export const runtimeDefaults = (runtime: Runtime, defaults: Params): Partial<Controls> =>
  withoutTextRules(controlsOf({ mode: "combined", params: { ...defaults, runtime }, seed: "" }));
