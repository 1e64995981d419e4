// A whole number, as an author writes it.

import { refuse } from "../engine/checks.ts";
import { message } from "../strings/message.ts";
import { readNumber } from "./spelling.ts";

/** Throws unless it is within the range. */
export function readWhole(
  name: string,
  text: string,
  range: { least: number; most: number },
): number {
  const value = readNumber(text) ?? Number.NaN;
  if (!Number.isInteger(value) || value < range.least || value > range.most)
    refuse(name, message("wholeFromTo", range), text);
  return value;
}
