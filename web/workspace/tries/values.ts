// The values at which a setting is tried.

import { refuse } from "../../engine/checks.ts";
import { readNumber } from "../../sources/spelling.ts";
import { message } from "../../strings/message.ts";
import { attributeOf, FIELDS, type Field } from "../controls.ts";

export const MOST_VALUES = 8;

export const NUMERIC_FIELDS = FIELDS.filter(({ type }) => type === "number");

export const fieldNamed = (attribute: string): Field | undefined =>
  NUMERIC_FIELDS.find(({ control }) => attributeOf(control) === attribute);

/** One comma between digits is a decimal comma, as in "0,3 0,7". Any other separates. */
export function readValues(text: string, attribute: string): number[] {
  const values = text
    .split(/[,，]?\s+|[;；，、]/)
    .flatMap((piece) => (/^[^.,]*\d,\d+$/.test(piece) ? [piece] : piece.split(",")))
    .filter(Boolean)
    .map((piece) => readNumber(piece) ?? Number.NaN);
  if (values.length > MOST_VALUES || !values.every(Number.isFinite))
    refuse(attribute, message("fewNumbers", { limit: MOST_VALUES }), text);
  return [...new Set(values)];
}

const USUAL_VALUES: Partial<Record<Field["control"], number[]>> = {
  temperature: [0.3, 0.7, 1, 1.3, 1.6],
  k: [1, 2, 5, 10, 40],
  p: [0.3, 0.5, 0.7, 0.9, 1],
  minP: [0.01, 0.05, 0.1, 0.3, 0.5],
};

export function usualValuesOf({ control, slider, isSwitch, off, usual }: Field): number[] {
  if (slider)
    return (
      USUAL_VALUES[control] ??
      [1, 2, 3, 4].map((part) => Number(((part * slider.max) / 4).toFixed(3)))
    );
  return isSwitch ? [0, 0.2, 0.5, 1].map((more) => off + more) : [usual, 2 * usual, 4 * usual];
}
