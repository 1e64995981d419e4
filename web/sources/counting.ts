// How a text is counted, and how an author writes that.

import type { Counts } from "../engine/api.ts";
import { describe, refuse } from "../engine/checks.ts";
import { failure, message } from "../strings/message.ts";
import { readNumber } from "./spelling.ts";
import { readWhole } from "./whole-numbers.ts";

export type Counting = Pick<Counts, "unit" | "context" | "smoothing">;

export const COUNTING_NAMES = ["unit", "context", "smoothing"] as const;
export const DEFAULT_COUNTING: Counting = { unit: "character", context: 3, smoothing: 0 };
export const UNITS = ["character", "word"] as const;
export const CONTEXTS = { least: 0, most: 8 };

export const countingOf = ({ unit, context, smoothing }: Counting): Counting => ({
  unit,
  context,
  smoothing,
});

function readUnit(text: string): Counting["unit"] {
  const unit = UNITS.find((each) => each === text.trim());
  if (unit) return unit;
  const values = { attribute: "unit", list: UNITS.join(", "), value: describe(text) };
  throw failure("takesOnly", values, "unit");
}

function readSmoothing(text: string): Counting["smoothing"] {
  if (text.trim() === "interpolated") return "interpolated";
  const amount = readNumber(text) ?? -1;
  if (amount < 0) refuse("smoothing", message("smoothingValues"), text);
  return amount;
}

/** Only those that are given. Throws if one is bad. */
export function readCounting(texts: Partial<Record<keyof Counting, string>>): Partial<Counting> {
  const { unit, context, smoothing } = texts;
  return {
    ...(unit !== undefined && { unit: readUnit(unit) }),
    ...(context !== undefined && { context: readWhole("context", context, CONTEXTS) }),
    ...(smoothing !== undefined && { smoothing: readSmoothing(smoothing) }),
  };
}
