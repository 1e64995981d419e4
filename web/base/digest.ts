import { createSHA256, type IHasher } from "hash-wasm";

let hasher: IHasher | undefined;

/** Must have resolved before any text is hashed. It needs WebAssembly, as the engine does. */
export async function startHashing(): Promise<void> {
  hasher ??= await createSHA256();
}

export function sha256Of(text: string): string {
  if (!hasher) throw new Error("Hashing has not been started.");
  return hasher.init().update(text).digest("hex");
}

/** A short name for a text, which does not give the text away. */
export const digestOf = (text: string): string => sha256Of(text).slice(0, 32);
