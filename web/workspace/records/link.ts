// A record inside a URL fragment: raw DEFLATE, then base64url.

import { deflateSync, Inflate, strFromU8, strToU8 } from "fflate";
import { worded } from "../../base/messages.ts";
import { fromBase64 } from "../../engine/base64.ts";
import { LARGEST_RECORD } from "./format.ts";

// DEFLATE expands at most about a thousandfold, so no chunk overshoots the limit by much.
const CHUNK_BYTES = 1024;

export function packLink(recordText: string): string {
  const bytes = deflateSync(strToU8(recordText), { level: 9 });
  return btoa(strFromU8(bytes, true)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function unpackLink(packed: string): string {
  const decoder = new TextDecoder();
  let text = "";
  const inflate = new Inflate((chunk) => {
    text += decoder.decode(chunk, { stream: true });
  });
  try {
    const bytes = fromBase64(packed.replaceAll("-", "+").replaceAll("_", "/"));
    for (let at = 0; at < bytes.length && text.length <= LARGEST_RECORD; at += CHUNK_BYTES) {
      inflate.push(bytes.subarray(at, at + CHUNK_BYTES), at + CHUNK_BYTES >= bytes.length);
    }
  } catch (cause) {
    throw new Error(worded("linkDamaged"), { cause });
  }
  if (text.length > LARGEST_RECORD) throw new Error(worded("linkTooLarge"));
  return text;
}

/** Takes a record's own text, or a share link to one. */
export function recordTextFrom(input: string): string {
  const packed = /^\S*?[#&]run=([^&\s]*)\S*$/.exec(input.trim())?.[1];
  return packed === undefined || input.trimStart().startsWith("{") ? input : unpackLink(packed);
}
