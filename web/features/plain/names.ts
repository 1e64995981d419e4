// Tokens and chances in everyday words.

import { withBytesJoined } from "../../sources/bytes.ts";
import type { Source } from "../../sources/source.ts";
import { visible } from "../../sources/spelling.ts";
import { inPercent } from "../../strings/numerals.ts";
import type { Translate } from "../../strings/translate.ts";
import { whole } from "../../ui/text/numbers.ts";
import { BYTES, isControl } from "../../ui/text/plain-text.ts";
import { isolated } from "../../ui/text/tokens.ts";

export interface Name {
  text: string;
  /** Whether it is the token's own letters, and no description of them. */
  isLiteral: boolean;
}

const BLANKS = { " ": "aSpace", "\n": "aNewLine", "\r": "aNewLine", "\t": "aTab" } as const;
const RUNS = new RegExp(`(^ +| +$|\\n+|\\r+|\\t+|${BYTES.source})`);
/** Chinese and Japanese have no spaces, so their pieces join on as a matter of course. */
const IN_WORD = /(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])[\p{L}\p{N}]/u;

const described = (text: string): Name => ({ text, isLiteral: false });

export const inSentence = ({ text, isLiteral }: Name): string =>
  isLiteral ? `“${isolated(text)}”` : text;

function nameOfRun(run: string, t: Translate): Name {
  if (run.startsWith("<0x")) return described(t("partOfCharacter"));
  const blank = BLANKS[run[0] as keyof typeof BLANKS];
  if (blank) return described(run.length > 1 ? `${t(blank)} × ${whole(run.length)}` : t(blank));
  return { text: run.split(" ").map(visible).join(" "), isLiteral: true };
}

/** Among word pieces, " mat" is "mat", and "ter" is "…ter" where it goes on with the text `before`. */
export function nameOf(source: Source, id: number, before: string, t: Translate): Name {
  if (source.endIds.includes(id)) return described(t("endOfText"));
  if (isControl(source, id)) return described(t("hiddenSignal"));
  let [token = ""] = withBytesJoined([source.vocabulary[id] ?? ""]);
  const last = before.at(-1) ?? " ";
  if ((source.presentation.hasLeadingSpaces || source.fixed) && last.trim()) {
    if (/^ [\p{L}\p{N}]/u.test(token)) token = token.slice(1);
    else if (IN_WORD.test(last) && IN_WORD.test(token[0] ?? "")) token = `…${token}`;
  }
  const names = token.split(RUNS).flatMap((run) => (run ? nameOfRun(run, t) : []));
  if (names.length > 1) return described(names.map(inSentence).join(" + "));
  return names[0] ?? described(t("hiddenSignal"));
}

const CERTAIN = 1 - 1e-12;

/** Never rounds a possible token to 0%, or an uncertain one to 100%. */
export function wholePercent(chance: number): string {
  if (chance > 0 && chance < 0.0095) return inPercent("<1");
  return inPercent(chance >= 0.995 && chance < CERTAIN ? ">99" : Math.round(100 * chance));
}

/** Such as "about 8 times in 100", with the number that `wholePercent` gives. */
export function howOften(chance: number, t: Translate): string {
  if (chance >= 0.995) return t(chance < CERTAIN ? "nearlyAlways" : "everyTime");
  if (chance >= 0.015) return t("timesInHundred", { count: Math.round(100 * chance) });
  if (chance < 1e-6) return t("hardlyEver");
  return t("onceIn", { count: whole(chance < 0.0095 ? Number((1 / chance).toPrecision(2)) : 100) });
}
