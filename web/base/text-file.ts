import type { Context } from "chardet/lib/encoding/index.js";
import { UTF_16BE, UTF_16LE } from "chardet/lib/encoding/unicode.js";
import Utf8 from "chardet/lib/encoding/utf8.js";

// Of all that the detector knows, only the manual's: a short text would pass for many others.
const UNICODE = [new Utf8(), new UTF_16BE(), new UTF_16LE()];
/** This much holds the longest table in Windows-1252. */
const SAMPLE_BYTES = 2 ** 20;

export function decodeText(bytes: Uint8Array): string {
  const rawInput = bytes.subarray(0, SAMPLE_BYTES);
  const sample = { rawInput, rawLen: rawInput.length } as Context;
  const [best] = UNICODE.flatMap((each) => each.match(sample) ?? []).sort(
    (a, b) => b.confidence - a.confidence,
  );
  return new TextDecoder(best?.name ?? "windows-1252").decode(bytes);
}
