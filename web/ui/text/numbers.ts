// Numbers as the page prints them.

import { readNumber } from "../../sources/spelling.ts";
import { decimal, grouped, inPercent } from "../../strings/numerals.ts";

const withMinus = (text: string): string => decimal(text).replace("-", "−");

/** Never rounds a possible token to 0%, or an uncertain one to 100%. */
export function percent(share: number): string {
  if (share > 0 && share < 0.0005) return inPercent("<0.1");
  if (share >= 0.9995 && share < 1 - 1e-12) return inPercent(">99.9");
  const isWhole = share === 0 || share >= 0.9995;
  return inPercent(isWhole ? Math.round(100 * share) : (100 * share).toFixed(1));
}

/** For the result of a division that a reader may check: near 0% and 100% it has more digits. */
export function finePercent(share: number): string {
  if (share > 0 && share < 0.01) return inPercent((100 * share).toPrecision(2));
  if (share < 0.9995 || share >= 1 - 1e-12) return percent(share);
  return inPercent((100 * share).toFixed(Math.ceil(-Math.log10(100 * (1 - share)))));
}

/** With one more digit where rounding would put a share on the wrong side of `limit`. */
export function percentBeside(share: number, limit: number): string {
  const isOnIt = Math.abs(share - limit) < 1e-9;
  const isBlurred = share >= 0.0005 && share < 0.9995 && percent(share) === percent(limit);
  if (isOnIt || !isBlurred) return percent(share);
  const away = share < limit ? Math.floor : Math.ceil;
  const near = Math.round(1e4 * share);
  return inPercent(
    ((near === Math.round(1e4 * limit) ? away(1e4 * share) : near) / 100).toFixed(2),
  );
}

export const exactPercent = (share: number): string =>
  inPercent(Number((100 * share).toPrecision(12)));

/** The number with the fewest digits, from two, that lies strictly between two others. */
export function shortestBetween(low: number, high: number): number {
  for (let digits = 2; ; digits++) {
    const value = Number(((low + high) / 2).toFixed(digits));
    if ((low < value && value < high) || digits === 15) return value;
  }
}

export function fixed(value: number, digits = 2): string {
  if (!Number.isFinite(value)) return value < 0 ? "−∞" : "∞";
  const isLarge = Math.abs(value) >= 1e6;
  return withMinus(isLarge ? value.toExponential(Math.max(1, digits - 1)) : value.toFixed(digits));
}

export function significant(value: number, digits = 3): string {
  return Number.isFinite(value)
    ? withMinus(String(Number(value.toPrecision(digits))))
    : fixed(value);
}

/** With every digit, as it was typed. */
export const exact = (value: number): string =>
  Number.isFinite(value) ? withMinus(String(value)) : fixed(value);

/** Three digits, or as many more as keep a value on its own side of `limit`. */
export function beside(value: number, limit: number): string {
  for (let digits = 3; ; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.sign(rounded - limit) === Math.sign(value - limit) || digits === 12) {
      return exact(rounded);
    }
  }
}

/** Prints a number with so many more digits than usual. */
export type Rounded = (more: number) => string;

/**
 * The terms of a formula, with as few digits as let a reader who works with them get the result as
 * it is printed. Undefined if no digits do, as where the engine had to stop an overflow.
 */
export function termsToGive(
  result: number,
  print: (result: number) => string,
  terms: Rounded[],
  compute: (...terms: number[]) => number,
): string[] | undefined {
  for (let more = 0; more <= 17; more++) {
    const texts = terms.map((term) => term(more));
    const value = compute(...texts.map((text) => readNumber(text) ?? Number.NaN));
    // A result that lies halfway may be rounded either way.
    const isRight = [1 - 1e-11, 1 + 1e-11].some((nudge) => print(value * nudge) === print(result));
    if (isRight && !Number.isNaN(value)) return texts;
  }
  return undefined;
}

export const whole = (count: number): string => grouped(count);

/** As few digits as keep rising values apart, so that u is seen to lie inside its range. */
export function apart(values: number[]): string[] {
  for (let digits = 2; ; digits++) {
    const texts = values.map((value) =>
      Number.isInteger(value) ? String(value) : value.toFixed(digits),
    );
    if (digits === 8 || new Set(texts.map(Number)).size === new Set(values).size)
      return texts.map(decimal);
  }
}

/** u is below 1, and is never rounded up to it. */
export const belowOne = (u: number): string => (u < 0.995 ? fixed(u) : (apart([u, 1])[0] ?? ""));
