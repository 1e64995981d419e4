// Turns a caller's params into the plain form that bindings/convert.cpp reads.

import { checkKeys, checkName, checkNumber, describe, isPlainObject, refuse } from "./checks.ts";

const NUMBERS = [
  "temperature",
  "topK",
  "k",
  "topP",
  "p",
  "minP",
  "typicalP",
  "repetitionPenalty",
  "frequencyPenalty",
  "presencePenalty",
  "promptLength",
  "logitNoise",
];
const NAMES = ["renormalize", "runtime", "topPRule"];
const KEYS = [...NUMBERS, ...NAMES, "logitBias", "order"];
const ALIASES = [
  ["k", "topK"],
  ["p", "topP"],
] as const;
const MOST_STAGES = 16;

export type BoundParams = Record<string, unknown>;

/** Maps a key of `logitBias` to an id, or throws. */
export type IdOfKey = (key: string) => number;

function bindBias(bias: unknown, idOf: IdOfKey): { ids: number[]; amounts: number[] } {
  if (!isPlainObject(bias)) refuse("logitBias", "an object of tokens and numbers", bias);
  const entries = Object.entries(bias);
  return {
    ids: entries.map(([key]) => idOf(key)),
    amounts: entries.map(([key, amount]) => checkNumber(`logitBias[${describe(key)}]`, amount)),
  };
}

function bindOrder(order: unknown): string[] {
  if (!Array.isArray(order)) refuse("order", "an array of stage names", order);
  return Array.from(order.slice(0, MOST_STAGES), (name) => checkName("stage", name));
}

export function bindParams(params: unknown, idOf: IdOfKey): BoundParams {
  const bound: BoundParams = {};
  for (const [key, value] of Object.entries(checkKeys("params", params, KEYS))) {
    if (value === undefined) continue;
    if (key === "logitBias") bound[key] = bindBias(value, idOf);
    else if (key === "order") bound[key] = bindOrder(value);
    else bound[key] = NAMES.includes(key) ? checkName(key, value) : checkNumber(key, value);
  }
  for (const [alias, key] of ALIASES) {
    if (!(alias in bound)) continue;
    if (key in bound && !Object.is(bound[key], bound[alias])) {
      throw new Error(
        `${key} (${bound[key]}) and ${alias} (${bound[alias]}) are one setting; give one.`,
      );
    }
    bound[key] = bound[alias];
  }
  return bound;
}
