// A subword may hold part of a character. Its label then spells those bytes, as in "<0xE2>".

const BYTES = /(?:<0x[\dA-F]{2}>)+/g;
const SPELLED_BYTE = "<0xE2>".length;
/** What sets apart two tokens that have one text. */
const ID_MARK = /(<#\d+>)+$/;

const strictUtf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

interface Byte {
  value: number;
  spelled: string;
  /** The index of its token. */
  owner: number;
}

function characterOf(bytes: Byte[]): string | undefined {
  try {
    return strictUtf8.decode(Uint8Array.from(bytes, ({ value }) => value));
  } catch {
    return undefined;
  }
}

/**
 * Each token's share of the text. A character goes to the token that completes it, and a byte that
 * is part of none stays spelled out.
 */
export function withBytesJoined(tokens: readonly string[]): readonly string[] {
  if (!tokens.some((token) => token.length > 1 && /<(0x|#)/.test(token))) return tokens;
  const texts = tokens.map(() => "");
  const waiting: Byte[] = [];
  const write = (owner: number, text: string): void => {
    for (const byte of waiting.splice(0)) texts[byte.owner] += byte.spelled;
    texts[owner] += text;
  };
  const add = (byte: Byte): void => {
    const startsCharacter = byte.value >= 0xc0;
    if (startsCharacter) write(byte.owner, "");
    const character = characterOf([...waiting, byte]);
    waiting.push(byte);
    if (character === undefined) return;
    waiting.length = 0;
    write(byte.owner, character);
  };
  tokens.forEach((label, owner) => {
    const token = label.replace(ID_MARK, "");
    let end = 0;
    for (const { 0: run, index } of token.matchAll(BYTES)) {
      if (index > end) write(owner, token.slice(end, index));
      for (end = index; end < index + run.length; end += SPELLED_BYTE) {
        const spelled = token.slice(end, end + SPELLED_BYTE);
        add({ value: Number(spelled.slice(1, -1)), spelled, owner });
      }
    }
    if (end < token.length) write(owner, token.slice(end));
  });
  write(tokens.length - 1, "");
  return texts;
}
