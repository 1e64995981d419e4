// How a number may be written in a cell, and how written numbers add up.

import { readNumber } from "../spelling.ts";

export interface Numeral {
  number: number;
  isPercent: boolean;
  /** Its value if the one mark in it parts thousands, as in "2,000" or "2.000". */
  ifGrouped?: number;
  isBracketed: boolean;
  /** The decimal mark that it was read with. */
  mark: string | undefined;
}

// Each captures the mark that parts thousands.
const MAY_BE_GROUPED = /^[+\-−]?[1-9]\d{0,2}([,.])\d{3}$/;
const GROUPED = /^[+\-−]?[1-9]\d{0,2}([,.'’\s])\d{3}(?:\1\d{3})*(?:(?!\1)[,.]\d+)?$/;

function readFraction(text: string): number | undefined {
  const [, above, below] = /^(\d+)\/([1-9]\d*)$/.exec(text) ?? [];
  const number = Number(above) / Number(below);
  return Number.isFinite(number) ? number : undefined;
}

export function readNumeral(cell: string): Numeral | undefined {
  if (!/[\d０-９∞]|inf/i.test(cell)) return undefined;
  const outer = cell.trim().replace(/^[~≈]\s*|(?<=[\d%])[,;]$/g, "");
  const inner = /^[(（](.*)[)）]$/.exec(outer)?.[1];
  const signed = (inner ?? outer).trim().replace(/^([+\-−–])\s/, "$1");
  const digits = signed.replace(/\s*[%％]$/, "");
  const separator = GROUPED.exec(digits)?.[1];
  const mayBeDecimal = MAY_BE_GROUPED.test(digits);
  const plain = separator && !mayBeDecimal ? digits.replaceAll(separator, "") : digits;
  const number = readNumber(plain) ?? readFraction(plain);
  if (number === undefined) return undefined;
  return {
    number,
    isPercent: digits !== signed,
    isBracketed: inner !== undefined,
    mark: /[,.]/.exec(plain)?.[0],
    ...(mayBeDecimal && { ifGrouped: Math.round(number * 1000) }),
  };
}

export const shareOf = ({ number, isPercent }: Numeral): number => number / (isPercent ? 100 : 1);

/** How far rounded figures may stray from the sum that they stand for. */
export const SUM_TOLERANCE = 0.05;

export const sumOf = (numbers: readonly number[]): number =>
  numbers.reduce((sum, number) => sum + number, 0);

export const isNear = (sum: number, whole: number, tolerance = SUM_TOLERANCE): boolean =>
  Math.abs(sum / whole - 1) <= tolerance;
