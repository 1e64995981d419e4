// Keeps texts in the browser's store.

import { type Corpus, type CorpusRef, corpusOf } from "../../../sources/corpus.ts";
import type { LargeStore } from "../../../ui/host.ts";

const keyOf = ({ sha256 }: CorpusRef): string => `text:${sha256}`;

export const keepCorpus = (store: LargeStore, corpus: Corpus): Promise<boolean> =>
  store.set(keyOf(corpus), corpus.text, { bytes: 2 * corpus.text.length, isSpare: false });

export async function keptCorpus(store: LargeStore, ref: CorpusRef): Promise<Corpus | undefined> {
  const text = await store.get<string>(keyOf(ref));
  return text === undefined ? undefined : corpusOf(ref.name, text);
}
