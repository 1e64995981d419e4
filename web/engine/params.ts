// Turns a caller's params into the plain form that bindings/wasm/convert.cpp reads.

import { PARAMETERS, type Parameter } from "./catalogue.ts";
import { checkKeys, checkName, checkNumber, describe, isPlainObject, refuse } from "./checks.ts";

const PARAMETER_OF_KEY = new Map(
  PARAMETERS.flatMap((each) => [each.key, each.alias].filter(Boolean).map((key) => [key, each])),
);
const KEYS = [...PARAMETER_OF_KEY.keys()];
const MOST_STAGES = 32;

/** Keys and values in turn. */
export type BoundParams = unknown[];

/** Maps a key of `logitBias` to an id, or throws. */
export type IdOfKey = (key: string) => number;

function bindBias(key: string, bias: unknown, idOf: IdOfKey): object {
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

const BINDERS = { number: checkNumber, choice: checkName, bias: bindBias, names: bindNames };

export function bindParams(params: unknown, idOf: IdOfKey): BoundParams {
  const given = checkKeys("params", params, KEYS);
  const bound: BoundParams = [];
  for (const [name, value] of Object.entries(given)) {
    if (value === undefined) continue;
    const { key, type } = PARAMETER_OF_KEY.get(name) as Parameter;
    bound.push(key, BINDERS[type](name, value, idOf));
    if (name !== key && given[key] !== undefined && !Object.is(given[key], value)) {
      throw new Error(
        `${key} (${describe(given[key])}) and ${name} (${describe(value)}) are one setting; give one.`,
      );
    }
  }
  return bound;
}
