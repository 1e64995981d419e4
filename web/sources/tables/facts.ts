// What the rules may ask about a line: plain facts, about itself and about it among the others.

import { filledOf, hasNumber, type Row } from "./grid.ts";
import { isLowerCase, kindOf, type Role } from "./headings.ts";
import { isNear, shareOf, sumOf } from "./numerals.ts";

/** The top ends at the first token, and the bottom begins after the last. */
export type Place = "aboveHeading" | "top" | "inside" | "bottom";
export type Facts = ReturnType<ReturnType<typeof factsIn>>;

/** Closer than a sum of probabilities need be, since it decides about a row. */
export const isSum = (sum: number, whole = 1): boolean => isNear(sum, whole, 0.011);

function ownFactsOf(row: Row, width: number, column: number) {
  const { cells, line } = row;
  const { text: label = "", kind } = filledOf(row).find(({ numeral }) => !numeral) ?? {};
  const { text: value = "", numeral } = cells.findLast((cell) => cell.numeral) ?? {};
  const isInWords = !/[\t,;:=|&%]/.test(line.text.trim());
  return {
    row,
    label,
    // A lone letter is a token, except in "T = 0.7".
    kind: /^[tkτ]$/i.test(label) && !/[:=]/.test(line.text) ? undefined : kindOf(label),
    words: label.split(/\s+/).length,
    hasCapital: !isLowerCase(label),
    hasQuotes: (kind ?? cells[0]?.kind) === "quoted" && !line.text.includes("**"),
    isWellFormed: cells.length === width && !!cells[column]?.numeral,
    isInWords,
    isNumbered: isInWords && /^\d+$/.test(value),
    isPercent: !!numeral?.isPercent,
    share: numeral ? shareOf(numeral) : Number.NaN,
    decimals: /[.,](\d+)/.exec(value)?.[1]?.length ?? 0,
    numbers: cells.filter((cell) => cell.numeral).length,
  };
}

/** `roles` are those of the heading, if there is one. It is row `at`. */
export function factsIn(rows: Row[], width: number, at: number, roles?: (Role | undefined)[]) {
  const numbered = rows.filter((row) => row.cells.length === width && hasNumber(row));
  const column = numbered[numbered.length >> 1]?.cells.findLastIndex(({ numeral }) => numeral) ?? 1;
  let [block, next] = [0, 0];
  const lines = rows.map((row) => {
    const own = ownFactsOf(row, width, column);
    if (row.line.number > next) block++;
    next = row.line.number + own.label.split("\n").length;
    return Object.assign(own, { block });
  });
  // Each line is compared with the plain rows, which nobody would doubt.
  const formed = lines.slice(at + 1).filter(({ isWellFormed }) => isWellFormed);
  const isOfPhrases = 2 * formed.filter(({ words }) => words > 1).length > lines.length - at - 1;
  const unnamed = formed.filter(({ kind, words }) => !kind && (isOfPhrases || words < 4));
  const capitals = unnamed.map(({ hasCapital }) => hasCapital);
  const inner = unnamed.slice(capitals.indexOf(false), capitals.lastIndexOf(false) + 1);
  const areSmall = inner.length > 1 && !inner.some(({ hasCapital }) => hasCapital);
  const plain = areSmall ? inner : unnamed.length > 1 ? unnamed : [];
  const [first, butLast] = [plain[0], plain.at(-2)];
  const last = plain.length > 2 && butLast?.block === first?.block ? butLast : plain.at(-1);
  const areShares = first && !roles?.includes("logit") && plain.every(({ share }) => share >= 0);
  const sum = areShares ? sumOf(plain.map(({ share }) => share)) : Number.NaN;
  const arePercents = !!first && plain.every(({ isPercent }) => isPercent);
  const areQuoted = !!first?.hasQuotes && !(roles && rows[at]?.cells[0]?.kind === "bare");
  const marks = [":", "="].filter((mark) => !plain.some(({ row }) => row.line.text.includes(mark)));
  const decimals = plain.reduce((least, each) => Math.min(least, each.decimals), first ? 9 : 0);

  return (index: number, place: Place, others: () => Row[]) => {
    const line = lines[index] as (typeof lines)[number];
    const { row, share } = line;
    const isAbove = line.block < (first?.block ?? 0) && (!roles || line.kind === "setting");
    const isBeyond = isAbove || line.block > (last?.block ?? 0);
    const isOverOne = roles ? roles.includes("probability") && sum < 1.05 && share > 1 : isSum(sum);
    return Object.assign(line, {
      place,
      roles,
      others,
      sum,
      isPhrase: !isOfPhrases && line.hasCapital && / \p{Ll}/u.test(line.label),
      isQuoted: line.hasQuotes && !areQuoted,
      standsOut: line.hasCapital && areSmall,
      isApart: !!first && first.block === plain[1]?.block && isBeyond,
      isSplitOtherwise:
        !!first && (!!row.isOddlySplit || marks.some((mark) => row.line.text.includes(mark))),
      /** The plain rows are probabilities, and its number cannot be one of them. */
      isSpare: arePercents ? !line.isPercent && share !== 0 : isOverOne && share > 0.05,
      lacksNumbers: line.numbers < (first?.numbers ?? 0),
      missingDecimals: decimals - line.decimals,
    });
  };
}
