import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { createSHA256, type IHasher } from "hash-wasm";

const LARGEST_KEPT_FILE = 2 ** 21;

/**
 * Only run records need a file's hash, so start-up does not wait for that of a small one. A large
 * one is hashed as it passes, in WebAssembly, which is three times as fast but takes time to start.
 */
export class Digest {
  readonly #kept: Uint8Array[] = [];
  #size = 0;
  #ofLarge: IHasher | undefined;

  async add(piece: Uint8Array): Promise<void> {
    this.#size += piece.length;
    if (this.#size <= LARGEST_KEPT_FILE) {
      this.#kept.push(piece.slice());
      return;
    }
    this.#ofLarge ??= await createSHA256();
    for (const each of [...this.#kept.splice(0), piece]) this.#ofLarge.update(each);
  }

  /** Once, after the last piece. */
  finish(): string {
    if (this.#ofLarge) return this.#ofLarge.digest("hex");
    const hash = sha256.create();
    for (const piece of this.#kept.splice(0)) hash.update(piece);
    return bytesToHex(hash.digest());
  }
}
