// A list's bullets or numbers, and a list that is all on one line.

import type { Line } from "../grid.ts";
import { readNumeral } from "../numerals.ts";

// U+F0B7 and U+F0A7 are the bullets of Word and PowerPoint.
const MARKER = /^\s*(?:[•◦▪▫‣∙·●○■□➢➤►✓\uF0B7\uF0A7]\s*|(?:[-*+–—]|\(?(?:\d+|[a-z])[.)])\s+)/;

/** A lone "- 0.5" or "1. 0.5" is a token and its number, so it takes most lines to make a list. */
export function withoutMarkers(lines: readonly Line[]): readonly Line[] {
  const restOf = ({ text }: Line): string | undefined => {
    const rest = text.replace(MARKER, "");
    const hasToken = rest.split(/[\s,;:=|]+/).some((word) => word && !readNumeral(word));
    return rest !== text && hasToken ? rest : undefined;
  };
  const marked = lines.filter(restOf).length;
  const numbered = lines.filter(({ text }) => /\d/.test(text)).length;
  if (marked < 2 || 2 * marked < numbered) return lines;
  return lines.map((line) => ({ ...line, text: line.text.replace(MARKER, "") }));
}

/** "tea 0.5, milk 0.3" */
export function unfolded(lines: readonly Line[]): readonly Line[] {
  const [only, ...others] = lines.filter(({ text }) => text.trim() !== "");
  const items = only?.text.split(/(?<=\S[\s:=]+\(?[-−]?[\d.,]*\d\s?%?\)?)[,;]\s+/) ?? [];
  return only && others.length === 0 ? items.map((text) => ({ ...only, text })) : lines;
}
