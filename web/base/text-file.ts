import { guess_bytes } from "ftfy-js";
import { nextTurn } from "./turns.ts";

/** About 10 ms of decoding. */
const PIECE = 2 ** 15;

/** UTF-8 keeps its byte-order mark, which readers pass over, as they must in a pasted text. */
export const decodeText = (bytes: Uint8Array): string => guess_bytes(bytes)[0];

/** The same in pieces, with a turn for the page after each. No character is cut in two. */
export async function* decodePieces(bytes: Uint8Array): AsyncGenerator<string> {
  // Each piece of UTF-16 needs the mark, which says which of its bytes is the high one.
  const high = ["254,255", "255,254"].indexOf(String(bytes.subarray(0, 2)));
  const mark = bytes.subarray(0, high < 0 ? 0 : 2);
  const isWithin = (at: number): boolean =>
    high < 0 ? (bytes[at] ?? 0) >> 6 === 0b10 : (bytes[at + high] ?? 0) >> 2 === 0b110111;
  for (let start = mark.length, end = 0; start < bytes.length; start = end) {
    end = start + PIECE;
    while (end < start + PIECE + 4 && isWithin(end)) end += mark.length || 1;
    const piece = bytes.subarray(start, end);
    const marked = new Uint8Array(mark.length + piece.length);
    marked.set(mark);
    marked.set(piece, mark.length);
    yield decodeText(marked);
    await nextTurn();
  }
}

/** False for a binary file, and for UTF-16 without its mark, which then has zero bytes in it. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what marks such a file
export const isText = (decoded: string): boolean => !/[\x00-\x08]/.test(decoded);
