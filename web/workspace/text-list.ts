// Several texts as people type them: one as it stands, or each in quotes, as in ".", "The end"

import { fromVisible } from "../sources/spelling.ts";

const QUOTED = /"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)+)'|[“„]([^“”]+)[”“]/gs;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", b: "\b", f: "\f" };

const unescaped = (text: string): string =>
  fromVisible(text).replace(
    /\\(?:u([\da-fA-F]{4})|([ntrbf\\"']))/g,
    (_, code?: string, letter = "") =>
      code ? String.fromCharCode(Number.parseInt(code, 16)) : (ESCAPES[letter] ?? letter),
  );

export function readTexts(text: string): string[] {
  const inner = text.trim().replace(/^\[(.*)\]$/s, "$1");
  const quoted = [...inner.matchAll(QUOTED)].map((match) => match.slice(1).join(""));
  const isList = quoted.length > 0 && /^[\s,;，]*$/.test(inner.replace(QUOTED, ""));
  return (isList ? quoted : [text]).map(unescaped);
}

/** The marks that stand for white space are escaped, so that they stay themselves. */
export const writeTexts = (texts: unknown): string =>
  [texts]
    .flat()
    .map((text) => JSON.stringify(text))
    .join(", ")
    .replace(/[␣↵\u2400-\u241F]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`);
