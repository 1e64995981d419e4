import { analyse } from "chardet";

// Of all that the detector knows, only the manual's: a short text would pass for many others.
const UNICODE = ["UTF-8", "UTF-16LE", "UTF-16BE"];
/** The detector is slow. This much holds the longest table in Windows-1252. */
const SAMPLE_BYTES = 2 ** 20;

export function decodeText(bytes: Uint8Array): string {
  const guesses = analyse(bytes.subarray(0, SAMPLE_BYTES));
  const encoding = guesses.find(({ name }) => UNICODE.includes(name))?.name ?? "windows-1252";
  return new TextDecoder(encoding).decode(bytes);
}
