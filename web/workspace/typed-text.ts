// A lane's typed text as tokens. It is cut on its own, so that every lane has the same prompt.

import { memo, memoFor } from "../base/memo.ts";
import { describe } from "../engine/checks.ts";
import { isChat, type Source } from "../sources/source.ts";
import { type Message, message } from "../strings/message.ts";
import type { Origin } from "./run.ts";

interface TypedText {
  ids: Uint32Array;
  messages: Message[];
}

const MOST_NAMED = 5;

/** Of the scripts that put spaces between words. */
const LETTER = "(?![\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{scx=Thai}])[\\p{L}\\p{N}]";
const ENDS_WORD = new RegExp(`(${LETTER}|[.,;:!?)…])["”’]?$`, "u");
const STARTS_WORD = new RegExp(`^["“]?${LETTER}`, "u");
const WORD_OR_SIGN = new RegExp(`(?:${LETTER}|[\\p{M}'’])+|\\r\\n|.`, "gsu");

/** A prompt for word pieces ends in no space, and the text's first word brings its own. */
const lacksSpace = ({ source, prompt }: Origin, text: string): boolean =>
  source.presentation.hasLeadingSpaces &&
  !isChat(source) &&
  ENDS_WORD.test(prompt.slice(-3)) &&
  STARTS_WORD.test(text);

/** Counts keep only what follows a prompt's last unknown token, so each is read apart. */
function readApart({ engine, presentation }: Source, text: string): TypedText {
  const pieces = text.match(presentation.unit === "word" ? WORD_OR_SIGN : /\r\n|.\p{M}*/gsu) ?? [];
  const idsOf = new Map([...new Set(pieces)].map((piece) => [piece, [...engine.encode(piece)]]));
  const unknown = [...idsOf].flatMap(([piece, ids]) =>
    ids.length > 0 || !piece.trim() ? [] : piece,
  );
  const list = unknown.slice(0, MOST_NAMED).map(describe).join(", ");
  return {
    ids: Uint32Array.from(pieces.flatMap((piece) => idsOf.get(piece) ?? [])),
    messages: list
      ? [message(unknown.length > MOST_NAMED ? "skippedMany" : "skipped", { list })]
      : [],
  };
}

const readerOf = memoFor((origin: Origin) =>
  memo((text: string): TypedText => {
    const { source } = origin;
    const space = lacksSpace(origin, text) ? " " : "";
    const { ids, messages } = source.engine.tokenize(space + text);
    if (space) return { ids, messages: [message("spaceAdded"), ...messages] };
    return source.engine.counts && messages.length > 0
      ? readApart(source, text)
      : { ids, messages };
  }),
);

/** The source must have its model. What that lacks is left out, and named in a message. */
export const readTypedText = (origin: Origin, text: string): TypedText => readerOf(origin)(text);
