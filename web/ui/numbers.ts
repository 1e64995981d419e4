// Numbers as the page prints them.

const withMinus = (text: string): string => text.replace("-", "−");

/** Never rounds a possible token to 0%, or an uncertain one to 100%. */
export function percent(share: number): string {
  if (share > 0 && share < 0.0005) return "<0.1%";
  if (share >= 0.9995 && share < 1 - 1e-12) return ">99.9%";
  return share === 0 || share >= 0.9995
    ? `${Math.round(100 * share)}%`
    : `${(100 * share).toFixed(1)}%`;
}

/** With one more digit where rounding would put a share on the wrong side of `limit`. */
export function percentBeside(share: number, limit: number): string {
  const isOnIt = Math.abs(share - limit) < 1e-9;
  const isBlurred = share >= 0.0005 && share < 0.9995 && percent(share) === percent(limit);
  if (isOnIt || !isBlurred) return percent(share);
  const away = share < limit ? Math.floor : Math.ceil;
  const near = Math.round(1e4 * share);
  return `${((near === Math.round(1e4 * limit) ? away(1e4 * share) : near) / 100).toFixed(2)}%`;
}

export const exactPercent = (share: number): string => `${Number((100 * share).toPrecision(12))}%`;

/** The number with the fewest digits, from two, that lies strictly between two others. */
export function shortestBetween(low: number, high: number): number {
  for (let digits = 2; ; digits++) {
    const value = Number(((low + high) / 2).toFixed(digits));
    if ((low < value && value < high) || digits === 15) return value;
  }
}

export function fixed(value: number, digits = 2): string {
  if (!Number.isFinite(value)) return value < 0 ? "−∞" : "∞";
  return withMinus(Math.abs(value) < 1e6 ? value.toFixed(digits) : value.toExponential(1));
}

export function significant(value: number): string {
  return Number.isFinite(value) ? withMinus(String(Number(value.toPrecision(3)))) : fixed(value);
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

export const whole = (count: number): string => count.toLocaleString("en-US");

/** As few digits as keep rising values apart, so that u is seen to lie inside its range. */
export function apart(values: number[]): string[] {
  for (let digits = 2; ; digits++) {
    const texts = values.map((value) =>
      Number.isInteger(value) ? String(value) : value.toFixed(digits),
    );
    if (digits === 8 || new Set(texts.map(Number)).size === new Set(values).size) return texts;
  }
}
