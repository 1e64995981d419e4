// From a file's bytes to a text to count or train on.

import { decodePieces, isText } from "../base/text-file.ts";
import { LONGEST_CORPUS } from "../engine/limits.ts";
import { failure } from "../strings/message.ts";
import { type Corpus, corpusOf } from "./corpus.ts";
import { isCodeFile } from "./table-file.ts";

const DOCUMENT = /\.(docx?|odt|pages|pdf|rtf|epub)$/i;
const SIGNATURE = /^\uFEFF?(?:%(PDF)-|\{\\(rtf))/;
const DATA = /\.([ct]sv|jsonl?|html?|xml|svg|tex|ipynb)$/i;
const ACCENTED = /[\x80-\xFF]/g;
/** Fewer accented letters may be a word or two. */
const LEAST_GARBLED = 8;

const shareOf = (pattern: RegExp, text: string): number =>
  (text.match(pattern)?.length ?? 0) / (text.match(/\S/g)?.length ?? 1);

/** No language is mostly accented letters, but another script reads so in the wrong encoding. */
const isGarbled = (text: string): boolean =>
  (text.match(ACCENTED)?.length ?? 0) >= LEAST_GARBLED && shareOf(ACCENTED, text) > 0.5;

/** No character takes less than a byte. */
export function checkCorpusSize(bytes: number): void {
  if (bytes > LONGEST_CORPUS) throw failure("corpusTooLarge", { limit: LONGEST_CORPUS / 1e6 });
}

/** Throws if its name or its `start` shows it to be a word processor's file or the like. */
export function checkNoDocument(name: string, start = ""): void {
  const format = DOCUMENT.exec(name)?.[1] ?? SIGNATURE.exec(start)?.slice(1).join("");
  if (format) throw failure("documentRefused", { format: format.toUpperCase() });
}

/** Throws if it is no text. A file in GB 2312 or Windows-1251 would read as a heap of accents. */
export async function readText(file: Blob): Promise<string> {
  let text = "";
  for await (const piece of decodePieces(new Uint8Array(await file.arrayBuffer()))) {
    if (!text) checkNoDocument("", piece);
    if (isGarbled(piece) || !isText(piece)) throw failure("fileNotText");
    text += piece;
  }
  return text;
}

/** Whether a file that starts so is plainly writing: no code or data by name, with few digits and signs. */
export const isProse = (name: string, start: string): boolean =>
  !isCodeFile(name) &&
  !DATA.test(name) &&
  /\p{L}/u.test(start) &&
  shareOf(/\d/g, start) < 0.05 &&
  shareOf(/[=<>{}|\\]/g, start) < 0.01;

/** Throws if it is no plain text, or past the limit. */
export async function readCorpus(name: string, file: Blob, address?: string): Promise<Corpus> {
  checkNoDocument(name);
  checkCorpusSize(file.size);
  return corpusOf(name, await readText(file), address);
}
