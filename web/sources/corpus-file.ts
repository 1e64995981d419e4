// From a file's bytes to a text to count or train on.

import { decodeText, isText } from "../base/text-file.ts";
import { failure } from "../strings/message.ts";
import { type Corpus, corpusOf } from "./corpus.ts";

/** Throws if it is no plain text, or past the limit. */
export async function readCorpus(name: string, file: Blob, address?: string): Promise<Corpus> {
  const text = decodeText(new Uint8Array(await file.arrayBuffer()));
  if (!isText(text)) throw failure("fileNotText");
  return corpusOf(name, text, address);
}
