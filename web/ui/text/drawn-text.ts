// The prompt and drawn tokens as running text, tinted by how much each surprised the model.

import { contextOf, type Source } from "../../sources/source.ts";
import { pathTo, type Run, tokensOf } from "../../workspace/run.ts";

/** In bits, from which each stronger tint starts. */
const TINTS = [0.4, 1, 2, 3.5, 6];

export function tintOf(surprisal: number | undefined): string {
  const level = TINTS.findLastIndex((bits) => (surprisal ?? 0) >= bits * Math.LN2) + 1;
  return level > 0 ? `tint-${level}` : "";
}

/** Neighbouring tokens that look alike, and so can share a span. */
export interface Stretch {
  kind: string;
  text: string;
  /** Of its first draw. Undefined in the prompt. */
  depth?: number | undefined;
}

export function joined(stretches: Stretch[]): Stretch[] {
  const result: Stretch[] = [];
  for (const stretch of stretches) {
    const last = result.at(-1);
    if (last?.kind === stretch.kind) last.text += stretch.text;
    else result.push({ ...stretch });
  }
  return result;
}

/** What each token adds to a running text. Line breaks run on, to keep a long text in a few lines. */
export function passageOf(source: Source, ids: ArrayLike<number>, before = ""): string[] {
  const tokens = Array.from(ids, (id) => source.vocabulary[id] ?? "");
  return source
    .textsOf(tokens, before)
    .map((text) => source.presentation.inText(text, false).replaceAll("\n", "\u200B"));
}

/** The text that the run's next table follows. */
export const textBefore = ({ origin, tip }: Run): string =>
  contextOf(origin.source, origin.prompt, tokensOf(pathTo(tip)));

export function headOf(text: string, length: number): string {
  const letters = [...text];
  return letters.length > length ? `${letters.slice(0, length).join("")}…` : text;
}

/** The last few words, to say what a line goes on from. */
export function tailOf(text: string, length: number): string {
  const letters = [...text.slice(-4 * length).replaceAll("\n", "↵")];
  if (letters.length <= length) return letters.join("");
  const tail = letters.slice(-length).join("");
  return `…${tail.replace(/^\S* (?=\S)/, "")}`;
}
