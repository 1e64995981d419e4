import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { createSHA256, type IHasher } from "hash-wasm";
import { nextTurn } from "../base/turns.ts";

const LARGEST_SMALL_FILE = 2 ** 21;
const LARGEST_BACKLOG = 2 ** 28;

/**
 * A file's hash takes as long as the rest of its loading, and only run records need it. So a small
 * file is hashed when that is asked for, and a large one in the turns that nothing else wants, in
 * WebAssembly, which is faster but takes time to start.
 */
export class Digest {
  readonly #backlog: Uint8Array[] = [];
  #added = 0;
  #hashed = 0;
  #ofLarge: IHasher | undefined;
  #working: Promise<void> | undefined;

  /** The piece must not change afterwards. */
  async add(piece: Uint8Array): Promise<void> {
    this.#added += piece.length;
    const isSmall = this.#added <= LARGEST_SMALL_FILE;
    this.#backlog.push(isSmall ? piece.slice() : piece);
    if (isSmall) return;
    this.#ofLarge ??= await createSHA256();
    while (this.#added - this.#hashed > LARGEST_BACKLOG) this.#hashOne();
    this.#working ??= this.#work();
  }

  /** Resolves once `finish` would be quick. */
  async caughtUp(): Promise<void> {
    await this.#working;
  }

  /** Once, after the last piece. */
  finish(): string {
    if (this.#ofLarge) {
      while (this.#backlog.length > 0) this.#hashOne();
      return this.#ofLarge.digest("hex");
    }
    const hash = sha256.create();
    for (const piece of this.#backlog.splice(0)) hash.update(piece);
    return bytesToHex(hash.digest());
  }

  abandon(): void {
    this.#backlog.length = 0;
  }

  #hashOne(): void {
    const piece = this.#backlog.shift();
    this.#hashed += piece?.length ?? 0;
    if (piece) this.#ofLarge?.update(piece);
  }

  async #work(): Promise<void> {
    while (this.#backlog.length > 0) {
      const before = this.#added;
      await nextTurn();
      if (this.#added === before) this.#hashOne();
    }
    this.#working = undefined;
  }
}
