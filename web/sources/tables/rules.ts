// Which lines are tokens. The first rule that fits a line decides, as docs/tables.md lists them.

import { type Facts, isSum } from "./facts.ts";
import { filledOf, textsOf } from "./grid.ts";
import { kindOf, roleOf } from "./headings.ts";
import { sumOf } from "./numerals.ts";

/** All but the first two are notices. Until a question is answered, there is no table. */
type Outcome = "token" | "question" | "passedOver" | `takenAs${"Token" | "Heading" | "Total"}`;

export const keeps = (outcome: Outcome): boolean => ["token", "takenAsToken"].includes(outcome);

const NOTE =
  /^[\s"|]*((sources?|notes?|fuente|nota|name|dtype|length|prompt|input)\s*:|[*†#]+ ?\p{L}|©|\[\d+ rows)/iu;
const ELLIPSIS = /^[\s,;|&]*((\.{2,}|…|⋮)[\s,;|&]*)+$/;
// What pandas, R and Polars print over the rows: the columns' numbers, or their types.
const COLUMN_NOTES = /^(,0|,0,1(,2)?|((<\w+>|str|[fiu]\d\d|-{3})[, ]?){2,})$/;
/** A letter for a digit counts too, as in "O.57". */
const BAD_NUMBER = /^([\WOolI]*\d|#[A-Z/]{3}|(nan|n\/?a|inf)$)/i;

const isCaption = ({ kind }: Facts): boolean => kind === "slide" || kind === "caption";
const isSetOff = (line: Facts): boolean => line.isApart || line.isSplitOtherwise;
const isUnderHeading = (line: Facts): boolean => !!line.roles && !isSetOff(line);
const isNumberedCaption = (line: Facts): boolean =>
  isCaption(line) && (line.isNumbered || (line.isInWords && line.missingDecimals > 1));

const isStray = (line: Facts): boolean =>
  line.isWellFormed && !line.kind && line.words < 2 && (line.decimals > 0 || !line.hasCapital);

function isColumnNote({ row, place, isWellFormed }: Facts): boolean {
  const texts = textsOf(row).join();
  return place === "top" && (COLUMN_NOTES.test(texts) || (!isWellFormed && /^0,1\b/.test(texts)));
}

/** Whether it has the sum of the others in every column that can be summed. */
function addsUp({ row, others, roles }: Facts): boolean {
  return row.cells.every((cell, at) => {
    if (!cell.numeral || roles?.[at] === "index" || roles?.[at] === "cumulative") return true;
    const numerals = [row, ...others()].flatMap(({ cells }) => cells[at]?.numeral ?? []);
    const plain = numerals.map(({ number }) => number);
    const grouped = numerals.map(({ number, ifGrouped = number }) => ifGrouped);
    return [plain, grouped].some(([total = 0, ...parts]) => isSum(sumOf(parts), total));
  });
}

function isTotal(line: Facts): boolean {
  const { share, sum, roles } = line;
  if (!line.isWellFormed || line.lacksNumbers) return line.numbers > 0;
  // The head of a list may stand over the total of the whole.
  if (share === 1 && sum < 1.05 && line.hasCapital) return true;
  const isOfShares = roles?.includes("count") || (sum > 0 && (share === 1 || share === 100));
  const isNoChance = line.others().length > 3 && share !== 0.5;
  return (line.standsOut || isOfShares || isNoChance) && addsUp(line);
}

/** Words for people, as opposed to a row, or a row with a slip in it. */
function isText(line: Facts): boolean {
  const { row, place, label } = line;
  const { text } = row.line;
  const isOnTables = label.split(" ").some((word) => roleOf(word) ?? kindOf(word));
  const isSentence =
    line.isPhrase && (line.words > 3 || isOnTables) && (line.isInWords || !isUnderHeading(line));
  if (line.isWellFormed) return isSentence || (line.words > 1 && NOTE.test(text));
  const [, ...rest] = filledOf(row);
  const isLoose = rest.length === 0 || line.numbers === 0 || line.isInWords || /[:.]$/.test(text);
  // The last line needs more words, since it may be a row that is still being typed.
  const isLong = (text.match(/\p{L}{2,}/gu)?.length ?? 0) > (place === "top" ? 2 : 3);
  if (NOTE.test(text) || (isLoose && (isLong || (isCaption(line) && /\d/.test(text))))) return true;
  const isSlip = line.decimals > 0 || rest.some((cell) => BAD_NUMBER.test(cell.text));
  return place === "top" && !isSlip && (!line.roles || roleOf(text) === "token");
}

const isShort = ({ row, numbers, lacksNumbers, isWellFormed }: Facts): boolean =>
  !isWellFormed && lacksNumbers && numbers > 0 && filledOf(row).length === numbers + 1;

const isNote = (line: Facts): boolean =>
  !!line.kind && (line.isSpare || line.isSplitOtherwise || (line.isApart && line.standsOut));

const isPageNumber = (line: Facts): boolean =>
  line.place === "bottom" &&
  line.standsOut &&
  line.isNumbered &&
  /^(slide|page|página|seite)$/i.test(line.label);

function isCaptionOrSetting(line: Facts): boolean {
  const { kind, standsOut } = line;
  if (isNumberedCaption(line))
    return (
      standsOut || line.isApart || kind === "slide" || line.missingDecimals > 2 || line.sum < 1
    );
  if (kind === "setting") return standsOut && line.label.length > 1;
  return standsOut && line.isNumbered && (isSum(line.sum) || line.isSplitOtherwise);
}

function isUnclear(line: Facts): boolean {
  if ((line.kind || line.standsOut) && (isSetOff(line) || line.isSpare)) return true;
  if (line.kind === "total") return addsUp(line);
  const mostMissing = isCaption(line) ? 1 : line.standsOut ? 2 : Infinity;
  return (
    (line.isPhrase && line.words > 2) || (line.isNumbered && line.missingDecimals > mostMissing)
  );
}

const isOddlyNamed = (line: Facts): boolean => !!line.kind && line.standsOut;
const isLikeTitle = (line: Facts): boolean =>
  isCaption(line) ||
  line.kind === "setting" ||
  isOddlyNamed(line) ||
  line.isPhrase ||
  line.isApart ||
  (line.standsOut && line.isNumbered && line.missingDecimals > 0);

export const RULES: readonly (readonly [name: string, Outcome, fits: (line: Facts) => boolean])[] =
  [
    ["Stray row", "question", (line) => line.place === "aboveHeading" && isStray(line)],
    ["Title", "passedOver", (line) => line.place === "aboveHeading"],
    ["Filler", "passedOver", (line) => ELLIPSIS.test(line.row.line.text)],
    ["Filler", "takenAsHeading", isColumnNote],
    ["Quoted", "token", (line) => line.isWellFormed && line.isQuoted],
    ["Inside", "takenAsToken", (line) => line.place === "inside" && isOddlyNamed(line)],
    ["Inside", "token", (line) => line.place === "inside"],
    ["Total", "takenAsTotal", (line) => line.kind === "total" && isTotal(line)],
    ["Text", "passedOver", isText],
    ["Short row", "passedOver", (line) => isShort(line) && !!line.kind],
    ["Short row", "question", (line) => isShort(line) && line.standsOut],
    ["Slip", "token", (line) => !line.isWellFormed],
    ["Note", "passedOver", (line) => isNote(line) || isPageNumber(line)],
    ["Under a heading", "takenAsToken", (line) => isUnderHeading(line) && isOddlyNamed(line)],
    ["Under a heading", "token", isUnderHeading],
    ["Caption", "passedOver", isCaptionOrSetting],
    ["Missing share", "token", (line) => line.share < 1 && isSum(line.sum + line.share)],
    ["Unclear", "question", isUnclear],
    ["Like a title", "takenAsToken", isLikeTitle],
  ];

export const outcomeOf = (line: Facts): Outcome =>
  RULES.find(([, , fits]) => fits(line))?.[1] ?? "token";
