// Splits one line of a typed table into cells.

import Papa from "papaparse";
import { readNumber } from "../spelling.ts";

/** In order of preference, where two of them read a table equally well. */
export const SEPARATORS = ["\t", ";", "=", "|", " ", ",", ":", "，", "：", "；"] as const;
export type Separator = (typeof SEPARATORS)[number];

export interface Value {
  number: number;
  isPercent: boolean;
}

export function readValue(cell: string): Value | undefined {
  const isPercent = /[%％]$/.test(cell.trimEnd());
  const number = readNumber(isPercent ? cell.trimEnd().slice(0, -1) : cell);
  return number === undefined ? undefined : { number, isPercent };
}

function unquote(cell: string): string {
  const quoted = /^(?:"(.+)"|'(.+)'|[“„](.+)[”“]|‘(.+)’)$/s.exec(cell);
  return quoted ? quoted.slice(1).join("") : cell;
}

/** The last word is the number, and all before it is the token, which may hold spaces. */
function splitAtSpace(line: string): string[] {
  const text = line.trim().replace(/\s%$/, "%");
  const last = text.search(/\s\S+$/);
  if (last < 0) return [text];
  const token = text.slice(0, last).trimEnd();
  const value = unquote(text.slice(last + 1));
  if (unquote(token) !== token) return [unquote(token), value];
  // "mat, 5" has another separator, and "mat 5 0.6" a third column.
  if (token.length > 1 && /[^,;=:|，：；][,;=:|，：；]$/.test(token)) return [text];
  const words = token.split(/\s+/);
  return words.length > 1 && readValue(words.at(-1) ?? "") ? [...words, value] : [token, value];
}

function splitAt(line: string, separator: string): string[] {
  // Papa Parse sees a quote only at the very start of a cell.
  const tight = line.replace(new RegExp(`(^|[${separator}]) +"`, "g"), '$1"').replace(/" +$/, '"');
  const { data, errors } = Papa.parse<string[]>(tight, { delimiter: separator, newline: "\n" });
  const cells = errors.length > 0 ? line.split(separator) : (data[0] ?? []);
  // Quotes protect the spaces around a token.
  const wasQuoted = (cell: string): boolean => tight.includes(`"${cell.replaceAll('"', '""')}"`);
  return cells.map((cell) => (wasQuoted(cell) ? cell : unquote(cell.trim())));
}

export function splitLine(line: string, separator: Separator): string[] {
  return separator === " " ? splitAtSpace(line) : splitAt(line, separator);
}
