// A record inside a URL fragment: raw DEFLATE, then base64url.

import { deflateSync, Inflate, strToU8 } from "fflate";
import { fromBase64, toBase64 } from "../../engine/base64.ts";
import { failure } from "../../strings/message.ts";
import { LARGEST_RECORD } from "./format.ts";

// DEFLATE expands at most about a thousandfold, so no chunk overshoots the limit by much.
const CHUNK_BYTES = 1024;

export function packLink(recordText: string): string {
  const bytes = deflateSync(strToU8(recordText), { level: 9 });
  return toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Mail wraps a long link, and a sentence leaves its punctuation at the end of one. */
const withoutLitter = (packed: string): string =>
  packed.replace(/\s|\?.*/gs, "").replace(/(?<![.,;:!?)\]>"'])[.,;:!?)\]>"']+$/, "");

export function unpackLink(packed: string): string {
  const decoder = new TextDecoder();
  let text = "";
  const inflate = new Inflate((chunk) => {
    text += decoder.decode(chunk, { stream: true });
  });
  try {
    const bytes = fromBase64(withoutLitter(packed).replaceAll("-", "+").replaceAll("_", "/"));
    for (let at = 0; at < bytes.length && text.length <= LARGEST_RECORD; at += CHUNK_BYTES) {
      inflate.push(bytes.subarray(at, at + CHUNK_BYTES), at + CHUNK_BYTES >= bytes.length);
    }
  } catch (cause) {
    throw Object.assign(failure("linkDamaged"), { cause });
  }
  if (text === "") throw failure("linkDamaged");
  if (text.length > LARGEST_RECORD) throw failure("linkTooLarge");
  return text;
}

/** Mail may escape a fragment's own marks, for HTML or for an address. */
export function unescapedFragment(text: string): string {
  const plain = text.replaceAll("&amp;", "&");
  return /run%3D/i.test(plain) ? plain.replace(/%3D|%26/gi, decodeURIComponent) : plain;
}

const RUN_FIELD = /[#&?]run=([^&]*)/;

export const isLink = (text: string): boolean =>
  !text.trimStart().startsWith("{") &&
  (RUN_FIELD.test(text) || /^\s*(https?|file):\/\//i.test(text));

/** Takes a record's own text, or a share link to one. */
export function recordTextFrom(input: string): string {
  if (!isLink(input)) return input;
  // The page's own query may have a field of the same name.
  const fragment = input.slice(Math.max(0, input.indexOf("#")));
  const packed = RUN_FIELD.exec(unescapedFragment(fragment))?.[1];
  if (packed === undefined) throw failure("linkWithoutRun");
  return unpackLink(packed);
}

/** The view that a share link opens on, if it names one. */
export const viewNamedIn = (input: string): string | undefined =>
  isLink(input) ? /#(?:.*[&?])?opens=(\w+)/s.exec(unescapedFragment(input))?.[1] : undefined;
