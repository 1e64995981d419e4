// The characters that a token's bytes come from.

import { withBytesJoined } from "../../sources/bytes.ts";

export interface Character {
  character: string;
  /** Spelled as in a token's label. */
  bytes: string;
}

/** A character's other bytes lie within so many tokens. */
const REACH = 3;

const utf8 = new TextEncoder();
const piecesOf = (labels: readonly string[]): string[] =>
  withBytesJoined(labels)
    .join("")
    .match(/<0x[\dA-F]{2}>|./gsu) ?? [];
const sizeOf = (piece: string): number => (piece.startsWith("<0x") ? 1 : utf8.encode(piece).length);
const lengthOf = (labels: readonly string[]): number =>
  piecesOf(labels).reduce((sum, piece) => sum + sizeOf(piece), 0);

/** Those of several bytes that the token at `index` holds, in whole or in part. */
export function charactersOf(labels: readonly string[], index: number): Character[] {
  const first = Math.max(0, index - REACH);
  const [start = 0, end = 0] = [index, index + 1].map((to) => lengthOf(labels.slice(first, to)));
  const found = new Set<string>();
  let at = 0;
  for (const piece of piecesOf(labels.slice(first, index + REACH + 1))) {
    const size = sizeOf(piece);
    if (size > 1 && at < end && at + size > start) found.add(piece);
    at += size;
  }
  return Array.from(found, (character) => ({
    character,
    bytes: Array.from(
      utf8.encode(character),
      (byte) => `<0x${byte.toString(16).toUpperCase()}>`,
    ).join(" "),
  }));
}
