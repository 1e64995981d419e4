// Tells the rows of tokens from what stands around them: titles, page numbers, totals and notes.

import { type Cell, filledOf, hasNumber, type Row } from "./grid.ts";
import type { Numeral } from "./numerals.ts";
import { isNear, sumOf } from "./sums.ts";

const CAPTION =
  /^(slide|table|tab\.|figure|fig\.|page|lecture|lesson|week|day|chapter|section|part|unit|module|session|exercise|example|question|problem|task|quiz|lab|homework|step|position|top|temperature|seed|diapositiva|tabla|figura|página|tema|ejercicio|ejemplo|folie|tabelle|幻灯片|表|图|例|练习)(?!\p{L})/iu;
const NOTE = /^((sources?|notes?|fuente|nota|name|dtype|length)\s*:|[*†#]\s*\p{L}|\[\d+ rows)/iu;
const SETTING = /^(temperature|temp\.?|temperatura|T|τ|seed|top[-_ ]?[kp])$/i;
const TOTAL = /^((grand )?totals?|suma?|summe|gesamt|∑|σ|合计|总计|总和)[:：]?$/i;

const labelOf = (row: Row): Cell | undefined => filledOf(row).find(({ numeral }) => !numeral);
const lastNumberOf = (row: Row): Cell | undefined => row.cells.findLast(({ numeral }) => numeral);
const isLowerCase = (row: Row): boolean => !/^\s*[\p{Lu}\p{Lo}]/u.test(labelOf(row)?.text ?? "");

export const isEllipsis = ({ line }: Row): boolean =>
  /^[\s,;|&]*((\.{2,}|…|⋮)[\s,;|&]*)+$/.test(line.text);

/** pandas heads a column that has no name with "0". */
export const isSeriesHeading = ({ cells }: Row): boolean =>
  cells.map(({ text }) => text).join() === ",0";

/** Words for people, as opposed to a row with a slip in it. */
export function isProse(row: Row, fewestWords = 3): boolean {
  const text = row.line.text.replace(/^[\s"|]+/, "");
  const words = text.match(/\p{L}{2,}/gu) ?? [];
  const isLoose = filledOf(row).length === 1 || !hasNumber(row);
  return (
    NOTE.test(text) ||
    (CAPTION.test(text) && !isLowerCase(row)) ||
    (isLoose && words.length >= fewestWords)
  );
}

/** A letter for a digit counts too, as in "O.57". */
export const hasSlip = (row: Row): boolean =>
  !isProse(row) &&
  filledOf(row)
    .slice(1)
    .some(({ text }) => /^[\WOolI]*\d/.test(text));

const decimalsOf = ({ text }: Cell): number => /[.,](\d+)/.exec(text)?.[1]?.length ?? 0;

/** Whether the others are probabilities, and its number cannot be one of them. */
function breaksShares(own: Numeral, others: readonly Numeral[]): boolean {
  if (others.every(({ isPercent }) => isPercent)) return !own.isPercent && own.number !== 0;
  if (others.some(({ number, mark }) => number < 0 || !mark)) return false;
  const missing = 1 - sumOf(others.map(({ number }) => number));
  const isPlainCount = !own.mark && own.number > 1 && others.length > 2;
  return missing > -0.011 && (isPlainCount || (missing < 0.011 && own.number > 0.05));
}

/** "Temperature: 0.7" is a token only where it is written just as the others are. */
function settingSigns(row: Row, label: string, others: readonly Row[]): number {
  const hasMark = ({ line }: Row): boolean => /[:=]/.test(line.text);
  const isOdd =
    hasMark(row) &&
    !others.some(({ line }) => line.text.includes(row.line.text.includes("=") ? "=" : ":"));
  if (label.length === 1) return isOdd ? 3 : 2 * Number(row.line.text.includes("="));
  return isOdd || (!isLowerCase(row) && others.every(isLowerCase)) ? 3 : 2;
}

/**
 * "Slide 12" has the form of a row. No one sign decides, since "Table 2" may be a token and its
 * logit: three points make a title, four a footer, and two deserve a word.
 */
export function captionSigns(row: Row, others: readonly Row[]): number {
  const [label, own] = [labelOf(row), lastNumberOf(row)];
  const cells = others.flatMap((other) => lastNumberOf(other) ?? []);
  if (label?.kind !== "bare" || !own?.numeral || cells.length < 2) return 0;
  if (/^\[\d+ rows x/.test(row.line.text)) return Infinity;
  const ofSetting = SETTING.test(label.text) ? settingSigns(row, label.text, others) : 0;
  if (isLowerCase(row)) return ofSetting;
  if (NOTE.test(row.line.text.trim()) && others.every(({ line }) => !line.text.includes(":")))
    return Infinity;
  const standsOut = others.every(isLowerCase);
  const isNamed = CAPTION.test(label.text);
  if (!standsOut && !isNamed) return ofSetting;
  const isInWords = /^[^\t,;:=|]+$/.test(row.line.text.trim()) && !own.numeral.isPercent;
  const shortBy = Math.min(...cells.map(decimalsOf)) - decimalsOf(own);
  const isWhole = isInWords && /^\d+$/.test(own.text);
  const isNumbering = isWhole || (isInWords && shortBy > 1);
  const isSetApart = others.every(({ line }) => Math.abs(line.number - row.line.number) > 1);
  const numerals = cells.flatMap(({ numeral }) => numeral ?? []);
  return Math.max(
    ofSetting,
    Number(standsOut) +
      (isNamed && isNumbering ? 1 + Number(standsOut) : 0) +
      (isWhole ? Number(shortBy > 0) + Number(shortBy > (isNamed ? 1 : 2)) : 0) +
      2 * Number(breaksShares(own.numeral, numerals)) +
      Number(isSetApart) +
      Number(!!row.isOddlySplit),
  );
}

/** A token may be called "total" too, so its number must be a sum, or be out of place. */
export function isTotal(row: Row, others: readonly Row[], isComplete: boolean): boolean {
  const label = labelOf(row)?.text ?? "";
  if (!TOTAL.test(label) || others.length === 0) return false;
  if (!isComplete) return hasNumber(row);
  return row.cells.some(({ numeral }, column) => {
    if (!numeral) return false;
    const read = (grouped: boolean): number[] =>
      [row, ...others].map(({ cells }) => {
        const { number = Number.NaN, ifGrouped = number } = cells[column]?.numeral ?? {};
        return grouped ? ifGrouped : number;
      });
    const [plain, grouped] = [read(false), read(true)];
    const addsUp = ([total = 0, ...parts]: number[]): boolean => isNear(sumOf(parts), total);
    // The head of a list may stand over the total of the whole.
    const whole = numeral.isPercent ? 100 : 1;
    const isOfWhole =
      !isLowerCase(row) &&
      numeral.number === whole &&
      sumOf(plain) <= 2 * whole &&
      plain.every((each) => each >= 0);
    return addsUp(plain) || addsUp(grouped) || isOfWhole;
  });
}
