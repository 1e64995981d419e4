// The merges that built a token, as a tree that grows down from its bytes.

import type { Source } from "../../sources/source.ts";

/** A byte, or what one merge made. It stands in the figure until a later merge takes it. */
export interface Piece {
  /** Its own token, or the two that were joined. */
  parts: string[];
  bytes: number;
  rows: number;
}

export interface MergeTree {
  token: string;
  /** Empty for a token that no merges lead to. */
  bytes: Piece[];
  merges: (Piece & { rank: number })[];
}

export function mergeTreeOf({ engine, vocabulary }: Source, id: number): MergeTree {
  const label = (each: number): string => vocabulary[each] ?? "";
  const { byteIds = [], steps = [] } = engine.merges(id) ?? {};
  const height = steps.length + 1;
  const bytes = Array.from(byteIds, (each) => ({
    parts: [label(each)],
    bytes: 1,
    rows: height,
  }));
  // By its first byte, the piece that stands there.
  const standing: Piece[] = [...bytes];
  const merges = steps.map(({ rank, left, right, start }, index) => {
    const first = standing[start] as Piece;
    const second = standing[start + first.bytes] as Piece;
    const rows = steps.length - index;
    first.rows -= rows;
    second.rows -= rows;
    const parts = [label(left), label(right)];
    const piece = { parts, bytes: first.bytes + second.bytes, rows, rank };
    standing[start] = piece;
    return piece;
  });
  return { token: label(id), bytes, merges };
}
