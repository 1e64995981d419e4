// The second step of reading a table: which column has the tokens, and which the numbers.

import { type Cell, EMPTY, type Row } from "./grid.ts";
import { isMeasure, type Role, roleOf } from "./headings.ts";
import { SUM_TOLERANCE, shareOf, sumOf } from "./numerals.ts";
import type { Choices } from "./table.ts";

export interface Column {
  index: number;
  heading: string;
  /** By its heading. */
  role: Role | undefined;
  cells: Cell[];
  /** Undefined unless most of its cells are numbers. A percentage counts as its share. */
  numbers: number[] | undefined;
}

export function columnsOf(heading: readonly string[], rows: readonly Row[]): Column[] {
  const whole = rows.filter(({ cells }) => cells.length === heading.length);
  return heading.map((name, index) => {
    const cells = whole.map((row) => row.cells[index] ?? EMPTY);
    const all = cells.flatMap(({ numeral }) => (numeral ? shareOf(numeral) : []));
    const numbers = all.length > 0 && 2 * all.length >= cells.length ? all : undefined;
    return { index, heading: name, role: roleOf(name), cells, numbers };
  });
}

export const isBlank = ({ cells }: Column): boolean =>
  cells.every(({ text, padded }) => !text && !padded);

const hasPercents = ({ cells }: Column): boolean => cells.some(({ numeral }) => numeral?.isPercent);
const isWhole = (column: Column): boolean =>
  !hasPercents(column) && !!column.numbers?.every(Number.isInteger);
const variety = ({ cells }: Column): number =>
  new Set(cells.map(({ text, padded }) => padded ?? text)).size;

export const looksLikeProbabilities = (column: Column): boolean =>
  !!column.numbers?.every((number) => number >= 0) &&
  !isWhole(column) &&
  sumOf(column.numbers ?? []) <= 1 + SUM_TOLERANCE;

function isRunningSum({ numbers: totals = [] }: Column, { numbers: parts = [] }: Column): boolean {
  let sum = 0;
  const isOff = (total: number, at: number): boolean => {
    sum += parts[at] ?? Infinity;
    return Math.abs(total - sum) >= 0.02;
  };
  return totals.length > 1 && !totals.some(isOff);
}

/** Whether the two put the tokens in one order, as logits and their probabilities do. */
function agree({ numbers: a = [] }: Column, { numbers: b = [] }: Column): boolean {
  return a.every(
    (each, at) => at === 0 || (each - (a[at - 1] ?? 0)) * ((b[at] ?? 0) - (b[at - 1] ?? 0)) >= 0,
  );
}

function tokenColumn(columns: Column[]): Column | undefined {
  const filled = columns.filter((column) => !isBlank(column) && !isMeasure(column.role));
  const texts = filled.filter(({ numbers }) => !numbers);
  const mostVaried = (some: Column[]): Column | undefined =>
    some.toSorted((a, b) => variety(b) - variety(a))[0];
  const named = filled.filter(({ role }) => role === "token");
  const numeric = filled.filter((column) => !hasPercents(column) && column.role !== "index");
  // Digits are tokens too. Quotes tell them from numbers, and so does a column of shares.
  const isQuoted = ({ cells }: Column): boolean => cells.every(({ kind }) => kind !== "bare");
  const quoted = columns.filter(isQuoted).length === 1 ? filled.find(isQuoted) : undefined;
  const [first, second] = numeric;
  const isSwapped = first && second && looksLikeProbabilities(first) && isWhole(second);
  return (
    // Beside a column with their text, "token" may head the ids.
    mostVaried(named.filter(({ numbers }) => !numbers)) ??
    named.find(({ heading }) => !/^tokens?$/i.test(heading)) ??
    named[0] ??
    mostVaried(texts) ??
    quoted ??
    (numeric.length > 2 ? undefined : isSwapped ? second : first) ??
    filled.find(({ role }) => role === "index")
  );
}

function byHeading(columns: Column[], reading: Choices["reading"]): Column | undefined {
  const logarithms: Role[][] = [["logit"], ["logProbability"]];
  const shares: Role[][] = [["probability"], ["count"]];
  const wanted = { logits: logarithms, probabilities: shares, guessed: [] }[reading ?? "guessed"];
  const usual: Role[][] = [["logit"], ["logProbability", "probability", "number"], ["count"]];
  return [...wanted, ...usual]
    .map((roles) => columns.find(({ role }) => role && roles.includes(role)))
    .find((column) => column);
}

/** Undefined where more than one column could be meant. */
function byContent(all: Column[], token: Column, reading: Choices["reading"]): Column | undefined {
  const numeric = all.filter(({ numbers, role }) => numbers && (!role || role === "token"));
  // Distinct whole numbers are ranks or ids, if they stand before the token or are large.
  const isLabel = (column: Column, other: Column): boolean =>
    isWhole(column) &&
    variety(column) === column.cells.length &&
    (column.index < token.index
      ? other.index > token.index || !isWhole(other)
      : !isWhole(other) && !!column.numbers?.some((id) => id > 99));
  const candidates = numeric.filter((column) =>
    numeric.every(
      (other) => other === column || !(isLabel(column, other) || isRunningSum(column, other)),
    ),
  );
  if (candidates.length === 1) return candidates[0];
  const shares = candidates.find(looksLikeProbabilities);
  const logits = candidates.find((column) => !looksLikeProbabilities(column));
  if (candidates.length > 2 || !shares || !logits || !agree(shares, logits)) return undefined;
  return reading === "logits" ? logits : shares;
}

/** A choice of a column that is no longer there is passed over. */
export function chooseColumns(columns: Column[], choices: Choices) {
  const chosen = columns[choices.valueColumn ?? -1];
  const token =
    columns[choices.tokenColumn ?? -1] ??
    tokenColumn(columns.filter((column) => column !== chosen));
  const rest = columns.filter((column) => column !== token && !isBlank(column));
  if (chosen && chosen !== token) return { token, value: chosen };
  const value =
    byHeading(rest, choices.reading) ?? (token && byContent(rest, token, choices.reading));
  // With one column left, its cells give the clearest error.
  return { token, value: value ?? (rest.length === 1 && !rest[0]?.role ? rest[0] : undefined) };
}
