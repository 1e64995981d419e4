// Whether a try is right, and which answer it gives.

import type { AnyEngine } from "../../engine/api.ts";

export interface Span {
  start: number;
  end: number;
}

export interface Marking {
  expect: string;
  isPattern: boolean;
  /** A pattern, or "" for the whole text. */
  groupBy: string;
}

export interface Mark {
  /** What makes it right, if it is. */
  found: Span | null;
  /** The first match of `groupBy`, or else the whole text. Spaces around it do not count. */
  answer: string;
}

/** With every sign escaped there is nothing to backtrack over. */
function textFinder(wanted: string): (text: string) => Span | null {
  const literal = new RegExp(wanted.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "iu");
  return (text) => {
    const match = literal.exec(text);
    return match && { start: match.index, end: match.index + match[0].length };
  };
}

/** Patterns go to the engine's automaton, which takes linear time and is the same in every browser. */
export function markerOf(engine: AnyEngine, marking: Marking): (text: string) => Mark {
  const { expect, isPattern, groupBy } = marking;
  const find = isPattern ? (text: string) => engine.find(expect, text) : textFinder(expect);
  return (text) => {
    const part = groupBy ? engine.find(groupBy, text) : null;
    const matched = part && text.slice(part.start, part.end).trim();
    // A table's token may be nothing but a space or a line break.
    return { found: expect ? find(text) : null, answer: matched || text.trim() || text };
  };
}
