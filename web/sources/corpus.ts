// A text to count or train on, and what names one.

import { memoFor } from "../base/memo.ts";
import { cleanCorpus } from "../engine/corpus.ts";
import { failure, type Message, message } from "../strings/message.ts";

/** The hash tells one text from another. The name is for people: a file's, or a sample's id. */
export interface CorpusRef {
  readonly name: string;
  readonly sha256: string;
}

export interface Corpus extends CorpusRef {
  readonly text: string;
  /** The `corpus` attribute that gives it, if one does: an address, or a sample's id. */
  readonly address?: string | undefined;
}

export const SAMPLES = ["english", "spanish", "chinese", "stories"] as const;
export type Sample = (typeof SAMPLES)[number];
export const SAMPLES_FILE = "tokenstep-texts.js";

export const isSample = (name: string): name is Sample => SAMPLES.some((id) => id === name);

/** Undefined until the add-on has run. */
export const sampleText = (id: Sample): string | undefined =>
  (globalThis as { TokenstepTexts?: Record<Sample, string> }).TokenstepTexts?.[id];

export const refOf = ({ name, sha256 }: CorpusRef): CorpusRef => ({ name, sha256 });

/** For a sentence. A sample, and a text with no name, are called by a phrase in the reader's language. */
export function titleOf({ name }: Pick<CorpusRef, "name">): string | Message {
  if (isSample(name)) return message(`sample-${name}`);
  return name || message("unnamedCorpus");
}

/** For a sentence that asks for this very text. */
export const inShort = (ref: CorpusRef) => ({ name: titleOf(ref), hash: ref.sha256.slice(0, 8) });

/** Throws if the text is blank, or past the limit. */
export async function corpusOf(name: string, given: string, address?: string): Promise<Corpus> {
  const { text, sha256 } = await cleanCorpus(given);
  if (!/\S/.test(text)) throw failure("corpusBlank", {}, "corpus");
  return { name, sha256, text, address };
}

const SEARCHED = 30_000;
const LONGEST_LEAD = 24;
const WORD = /\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{M}\p{N}'’]){1,24}/gu;
const CLAUSE = /(?:[\p{L}\p{M}\p{N}'’] ?)*$/u;

/**
 * A prompt from the text, whose first table is a real choice: it ends in the two words that most
 * different words follow, and starts where their clause does if that is near.
 */
export const promptFrom = memoFor(({ text }: Corpus): string => {
  const words = [...text.slice(0, SEARCHED).matchAll(WORD)];
  const pairs = new Map<string, { start: number; end: number; followers: Set<string> }>();
  for (const [i, { 0: follower, index: end }] of words.slice(2).entries()) {
    const start = words[i]?.index ?? 0;
    const pair = text.slice(start, end);
    if (CLAUSE.exec(pair)?.index !== 0) continue;
    const found = pairs.get(pair) ?? { start, end, followers: new Set() };
    found.followers.add(follower);
    pairs.set(pair, found);
  }
  const [best] = [...pairs.values()].sort((a, b) => b.followers.size - a.followers.size);
  if (!best) return words[0]?.[0] ?? "";
  const lead =
    CLAUSE.exec(text.slice(Math.max(0, best.start - LONGEST_LEAD), best.start))?.[0] ?? "";
  return text.slice(best.start - (lead.length < LONGEST_LEAD - 1 ? lead.length : 0), best.end);
});
