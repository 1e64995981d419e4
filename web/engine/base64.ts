export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  // Several times faster on a megabyte of weights, where the browser has it.
  const native = Uint8Array as { fromBase64?: (text: string) => Uint8Array<ArrayBuffer> };
  if (native.fromBase64) return native.fromBase64(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** A call takes only so many arguments. */
const PIECE = 8192;

export function toBase64(bytes: Uint8Array): string {
  let binary = "";
  for (let start = 0; start < bytes.length; start += PIECE)
    binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + PIECE));
  return btoa(binary);
}
