import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

const LARGEST_KEPT_FILE = 2 ** 21;

/** Only run records need a file's hash, so start-up does not wait for that of a small one. */
export class Digest {
  readonly #hash = sha256.create();
  readonly #kept: Uint8Array[] = [];
  #size = 0;

  add(piece: Uint8Array): void {
    this.#size += piece.length;
    if (this.#size <= LARGEST_KEPT_FILE) this.#kept.push(piece.slice());
    else this.#caughtUp().update(piece);
  }

  /** Once, after the last piece. */
  finish(): string {
    return bytesToHex(this.#caughtUp().digest());
  }

  #caughtUp(): ReturnType<typeof sha256.create> {
    for (const piece of this.#kept.splice(0)) this.#hash.update(piece);
    return this.#hash;
  }
}
