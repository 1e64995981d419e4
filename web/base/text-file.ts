import { analyse } from "chardet";

// Of all that the detector knows, only the manual's: a short text would pass for many others.
const UNICODE = ["UTF-8", "UTF-16LE", "UTF-16BE"];

export const decodeText = (bytes: Uint8Array): string =>
  new TextDecoder(
    analyse(bytes).find(({ name }) => UNICODE.includes(name))?.name ?? "windows-1252",
  ).decode(bytes);
