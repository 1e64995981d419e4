// A record is someone else's text. It must not start a line, move the cursor or turn the text round.

const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

const escaped = (character: string): string =>
  character === "\n" ? "\\n" : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

export const oneLine = (text: string): string => text.replace(UNPRINTABLE, escaped);

/** For text whose line breaks are our own. JSON keeps its meaning. */
export const printable = (text: string): string => text.split("\n").map(oneLine).join("\n");
