// Gets the text or the model that an assignment was made from.

import type { Corpus, CorpusRef } from "../../sources/corpus.ts";
import { corpusOf, inShort, isSample, SAMPLES_FILE, sampleText } from "../../sources/corpus.ts";
import { readCorpus } from "../../sources/corpus-file.ts";
import type { SourceLibrary } from "../../sources/library.ts";
import type { Source } from "../../sources/source.ts";
import { failure, type Message, message } from "../../strings/message.ts";
import { packedWords } from "../element/models/built-in.ts";
import { loadScript } from "../element/models/scripts.ts";

/** If the samples are not beside the page, the teacher is asked for the text. */
export async function findSample({ name, sha256 }: CorpusRef, { corpora }: SourceLibrary) {
  if (!isSample(name) || corpora.get(sha256)) return;
  if (!sampleText(name)) await loadScript(SAMPLES_FILE).catch(() => {});
  const text = sampleText(name);
  if (text) corpora.add(await corpusOf(name, text));
}

/** If its add-on is not beside the page, the teacher is asked for the model's file. */
export async function findWords(library: SourceLibrary): Promise<void> {
  if (!packedWords.isThere()) await loadScript(packedWords.file).catch(() => {});
  if (packedWords.isThere()) library.add(await packedWords.engine());
}

export async function readCorpusFor(wanted: CorpusRef | undefined, file: File): Promise<Corpus> {
  const corpus = await readCorpus(file.name, file);
  if (wanted && corpus.sha256 !== wanted.sha256)
    throw failure("notAssignedCorpus", inShort(wanted));
  return corpus;
}

/** In place of the widget's advice. */
export function lackOf({ problem, corpus, trained }: Source): Message | undefined {
  if (!problem || !corpus) return undefined;
  return message(trained ? "chooseModel" : "chooseCorpus", inShort(corpus));
}
