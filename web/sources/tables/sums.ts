/** How far rounded figures may stray from the sum that they stand for. */
export const SUM_TOLERANCE = 0.05;

export const sumOf = (numbers: readonly number[]): number =>
  numbers.reduce((sum, number) => sum + number, 0);

export const isNear = (sum: number, whole: number): boolean =>
  Math.abs(sum / whole - 1) <= SUM_TOLERANCE;
