// Turns a caller's params into the plain form that bindings/wasm/convert.cpp reads.

import { PARAMETERS, type Parameter } from "./catalogue.ts";
import {
  checkIndex,
  checkKeys,
  checkName,
  checkNumber,
  checkText,
  describe,
  isPlainObject,
  refuse,
} from "./checks.ts";

const PARAMETER_OF_KEY = new Map(
  PARAMETERS.flatMap((each) => [each.key, each.alias].filter(Boolean).map((key) => [key, each])),
);
const KEYS = [...PARAMETER_OF_KEY.keys()];
const MOST_STAGES = 32;
const LONGEST_LIST = 2 ** 18;

/** Keys and values in turn. */
export type BoundParams = unknown[];

/** How params name tokens. `idOf` throws for a name that fits none. */
export interface TokenNames {
  /** A key of `logitBias`. */
  idOf(key: string): number;
  /** How many ids there are. */
  size: number;
}

function bindBias(key: string, bias: unknown, { idOf }: TokenNames): object {
  if (!isPlainObject(bias)) refuse(key, "an object of tokens and numbers", bias);
  const entries = Object.entries(bias);
  return {
    ids: entries.map(([token]) => idOf(token)),
    amounts: entries.map(([token, amount]) => checkNumber(`${key}[${describe(token)}]`, amount)),
  };
}

function bindNames(key: string, names: unknown): string[] {
  if (!Array.isArray(names)) refuse(key, "an array of stage names", names);
  return Array.from(names.slice(0, MOST_STAGES), (name) => checkName("stage", name));
}

/** One string stands for a list of it. */
function listOf(key: string, value: unknown): unknown[] {
  if (typeof value === "string") return [value];
  if (!Array.isArray(value)) refuse(key, "an array of strings", value);
  if (value.length > LONGEST_LIST) refuse(key, "much shorter", value.length);
  return Array.from(value);
}

function bindTokens(key: string, value: unknown, { size }: TokenNames): object {
  const items = [...new Set(listOf(key, value))];
  const isId = (item: unknown): boolean => typeof item === "number";
  return {
    ids: items.filter(isId).map((id) => checkIndex(`Each id in ${key}`, id, size - 1)),
    texts: items.filter((item) => !isId(item)).map((text) => checkText(`Each of ${key}`, text)),
  };
}

const BINDERS = {
  number: checkNumber,
  choice: checkName,
  bias: bindBias,
  names: bindNames,
  text: checkText,
  texts: (key: string, texts: unknown) =>
    listOf(key, texts).map((text) => checkText(`Each of ${key}`, text)),
  tokens: bindTokens,
};

export function bindParams(params: unknown, names: TokenNames): BoundParams {
  const given = checkKeys("params", params, KEYS);
  const bound: BoundParams = [];
  for (const [name, value] of Object.entries(given)) {
    if (value === undefined) continue;
    const { key, type } = PARAMETER_OF_KEY.get(name) as Parameter;
    bound.push(key, BINDERS[type](name, value, names));
    if (name !== key && given[key] !== undefined && !Object.is(given[key], value)) {
      throw new Error(
        `${key} (${describe(given[key])}) and ${name} (${describe(value)}) are one setting; give one.`,
      );
    }
  }
  return bound;
}
