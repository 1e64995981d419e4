// A text to count or train on.

import { createSHA256 } from "hash-wasm";
import { turnTaker } from "../base/turns.ts";
import { failure, message } from "../strings/message.ts";
import { refuse } from "./checks.ts";
import { LONGEST_CORPUS } from "./limits.ts";

const PIECE = 2 ** 17;

export function checkCorpusLength(length: number): void {
  if (length > LONGEST_CORPUS) throw failure("corpusTooLong", { limit: LONGEST_CORPUS }, "text");
}

/** Cut before a space or a line where it has one near, so that no accent or CRLF is cut in two. */
function* piecesOf(text: string): Generator<string> {
  for (let start = 0, end = 0; start < text.length; start = end) {
    const safe = /(?<![\r\ufeff])[\t\n -~\u4e00-\u9fff]|$/g;
    safe.lastIndex = start + PIECE;
    end = safe.exec(text)?.index ?? text.length;
    yield text.slice(start, end);
  }
}

/** The same however it was saved: with composed accents, line feeds, and no byte order mark. */
export async function cleanCorpus(
  given: unknown,
  signal?: AbortSignal,
): Promise<{ text: string; sha256: string }> {
  if (typeof given !== "string") refuse("text", message("anyString"), given);
  checkCorpusLength(given.length);
  const hasher = await createSHA256();
  let text = "";
  const takeTurn = turnTaker(signal);
  for (const piece of piecesOf(given)) {
    await takeTurn();
    const clean = piece
      .replace(/\uFEFF/g, "")
      .replace(/\r{1,2}\n|\r/g, "\n")
      .replace(/\p{Surrogate}/gu, "\uFFFD")
      .normalize("NFC");
    hasher.update(clean);
    text += clean;
  }
  checkCorpusLength(text.length);
  return { text, sha256: hasher.digest("hex") };
}

/** Hands a clean text to the module in pieces, and then asks until that has finished with it. */
export async function feedCorpus<Result>(
  text: string,
  feed: (piece: string) => void,
  finish: () => Result | null,
  signal: AbortSignal | undefined,
): Promise<Result> {
  const takeTurn = turnTaker(signal);
  for (const piece of piecesOf(text)) {
    feed(piece);
    await takeTurn();
  }
  for (;;) {
    const result = finish();
    await takeTurn();
    if (result !== null) return result;
  }
}
