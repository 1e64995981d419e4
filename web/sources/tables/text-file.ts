/** Decodes a text file as editors and spreadsheets save it: UTF-8, UTF-16 or Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if (first === 0xfe && second === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  if (first === 0xff && second === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  // Without a byte order mark, UTF-16 gives itself away by the zero half of each ASCII character.
  if (bytes.filter((byte) => byte === 0).length > bytes.length / 10) {
    return new TextDecoder(bytes.indexOf(0) % 2 ? "utf-16le" : "utf-16be").decode(bytes);
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
