// How tokens and numbers are spelled for people, and read back from them.

const FIRST_CONTROL_PICTURE = 0x2400;

/** A spreadsheet makes a formula, number or truth value of such text, unless "'" comes first. */
export const NOT_PLAIN_TEXT = /^([=+\-@'\d]|\.\d|true$|false$)/i;

export function withoutTextMark(cell: string): string {
  return cell.startsWith("'") && NOT_PLAIN_TEXT.test(cell.slice(1)) ? cell.slice(1) : cell;
}

/** Makes white space and control characters visible. */
export function visible(token: string): string {
  return token.replace(/[ \p{Cc}\p{Cf}\p{Cs}\uFFFE\uFFFF]/gu, (character) => {
    if (character === " ") return "␣";
    if (character === "\n") return "↵";
    const code = character.codePointAt(0) ?? 0;
    if (code < 0x20) return String.fromCodePoint(FIRST_CONTROL_PICTURE + code);
    return `\\u{${code.toString(16)}}`;
  });
}

export function fromVisible(text: string): string {
  return text.replace(/[␣↵\u2400-\u241F]|\\u\{([\da-f]{2,5})\}/g, (spelled, code?: string) => {
    if (spelled === "␣" || spelled === "↵") return spelled === "␣" ? " " : "\n";
    const character = String.fromCodePoint(
      code ? Number.parseInt(code, 16) : spelled.charCodeAt(0) - FIRST_CONTROL_PICTURE,
    );
    return visible(character) === spelled ? character : spelled;
  });
}

/** Without the quotes around it, or Markdown's marks for bold and code. */
export function unwrapped(cell: string): string {
  const marked = /^(?:\*\*(.+)\*\*|`(.+)`)$/s.exec(cell)?.slice(1).join("") ?? cell;
  const quoted = /^(?:"(.+)"|'(.+)'|[“„](.+)[”“]|‘(.+)’)$/s.exec(marked);
  return quoted ? quoted.slice(1).join("") : marked;
}

/** Takes a decimal comma, any dash as a minus, and "-inf". Undefined if it is no number. */
export function readNumber(text: string): number | undefined {
  const plain = text
    .trim()
    .replace(/[\uFF01-\uFF5E]/g, (fullWidth) => fullWidth.normalize("NFKC"))
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replace(/[,。]/, ".");
  if (/^-(inf|infinity|∞)$/i.test(plain)) return -Infinity;
  const isNumber = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(plain);
  return isNumber && Number.isFinite(Number(plain)) ? Number(plain) : undefined;
}
