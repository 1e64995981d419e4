// A student's seed. Saved homework is graded by this rule, so it can never change.

import { sha256 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";

/** The same however it was typed. By way of capitals, ß meets ss, and Turkish ı and İ meet i. */
export const foldedName = (name: string): string =>
  name
    .normalize("NFKC")
    .toUpperCase()
    .toLowerCase()
    .replaceAll("i\u0307", "i")
    .replace(/\s+/g, " ")
    .trim();

/** 32 bits, which a spreadsheet keeps whole. */
export const seedOf = (name: string): string =>
  String(new DataView(sha256(utf8ToBytes(foldedName(name))).buffer).getUint32(0));
