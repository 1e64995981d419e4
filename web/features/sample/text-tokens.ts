// The text as a row of tokens, the prompt's and the drawn ones alike, cut into blocks.

import { withBytesJoined } from "../../sources/bytes.ts";
import { LONGEST_SHOWN_PROMPT, type PromptScore } from "../../workspace/prompt-scores.ts";
import { type Draw, type Origin, textsOf, tokensOf } from "../../workspace/run.ts";

/** A block ends with its paragraph, or else at a space after so many tokens. */
const LONG_BLOCK = 1000;

const MOST_SHOWN_SUBWORDS = 1500;

/** A draw is one. */
export interface TextToken {
  readonly token: string;
  readonly stats?: { surprisal: number } | undefined;
  /** Undefined in the prompt. */
  readonly depth?: number;
  readonly forced?: boolean;
  readonly id?: number | undefined;
}

export interface PromptToken extends TextToken {
  /** In the prompt: in UTF-16 units, or for words and subwords in tokens. */
  readonly offset: number;
}

/** Until it is scored, it goes by characters. A skipped character stays with the token before it. */
function promptCharacters(prompt: string, score: PromptScore | undefined): PromptToken[] {
  const from = Math.max(0, prompt.length - LONGEST_SHOWN_PROMPT);
  const surprisalAt = new Map<number, number>();
  score?.offsets.forEach((offset, index) => {
    if (offset >= from) surprisalAt.set(offset, score.surprisals[index] ?? Number.NaN);
  });
  const tokens: PromptToken[] = from > 0 ? [{ token: "…", offset: 0 }] : [];
  for (const { 0: token, index } of prompt.slice(from).matchAll(/\r\n?|\P{M}\p{M}*|\p{M}+/gu)) {
    const surprisal = surprisalAt.get(from + index);
    const stats = surprisal === undefined ? undefined : { surprisal };
    tokens.push({ token: token.startsWith("\r") ? "\n" : token, offset: from + index, stats });
  }
  return tokens;
}

/** As they were typed, with their spaces. What the model cannot read comes before them all. */
function promptWords({ source, prompt }: Origin, score: PromptScore | undefined): PromptToken[] {
  const { offsets } = source.read(prompt);
  const from = Math.max(0, offsets.length - MOST_SHOWN_SUBWORDS);
  const words = Array.from(offsets.subarray(from), (start, index): PromptToken => {
    const offset = from + index;
    const stats = score && { surprisal: score.surprisals[offset] ?? Number.NaN };
    return { token: prompt.slice(start, offsets[offset + 1]), offset, stats };
  });
  const unread = from > 0 ? "…" : prompt.slice(0, offsets[0]).slice(-LONGEST_SHOWN_PROMPT);
  return unread ? [{ token: unread, offset: -1 }, ...words] : words;
}

export function promptTokens(
  { source, prompt }: Origin,
  score: PromptScore | undefined,
): PromptToken[] {
  if (source.presentation.unit === "character") return promptCharacters(prompt, score);
  if (source.presentation.unit === "word") return promptWords({ source, prompt }, score);
  const { ids } = source.read(prompt);
  const from = Math.max(0, ids.length - MOST_SHOWN_SUBWORDS);
  const tokens = Array.from(ids.subarray(from), (id, index): PromptToken => {
    const offset = from + index;
    const stats = score && { surprisal: score.surprisals[offset] ?? Number.NaN };
    return { token: source.vocabulary[id] ?? "", id, offset, stats };
  });
  return from > 0 ? [{ token: "…", offset: 0 }, ...tokens] : tokens;
}

/** A chat's question, in place of all its tokens. The model sees some of it while it sees any. */
export const bareQuestion = ({ source, prompt }: Origin): PromptToken[] => [
  { token: `${prompt}\n`, offset: source.read(prompt).ids.length - 1 },
];

/** What each of the prompt's tokens adds to the text, and then each draw. */
export const textsWith = ({ source, prompt }: Origin, given: TextToken[], path: Draw[]): string[] =>
  withBytesJoined(tokensOf(given)).concat(textsOf(source, path, prompt));

/** The browser lays out again only the block that changed, so a click stays quick in a long text. */
export function blocksOf(tokens: readonly TextToken[]): [start: number, end: number][] {
  const blocks: [number, number][] = [];
  let start = 0;
  tokens.forEach(({ token }, index) => {
    const length = index + 1 - start;
    if (token.endsWith("\n") || length > (token === " " ? LONG_BLOCK : 2 * LONG_BLOCK)) {
      blocks.push([start, index + 1]);
      start = index + 1;
    }
  });
  return [...blocks, [start, tokens.length]];
}
