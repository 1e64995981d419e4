import { createSHA256 } from "hash-wasm";
import { nextTurn } from "../base/turns.ts";
import { nodeModule } from "./node.ts";

interface Hash {
  update(bytes: Uint8Array): unknown;
  digest(format: "hex"): string;
}

/** Node's own SHA-256 is faster. A browser's takes only a whole file. */
export const newHash = async (): Promise<Hash> =>
  nodeModule<{ createHash(name: string): Hash }>("crypto")?.createHash("sha256") ?? createSHA256();

const LARGEST_SMALL_FILE = 2 ** 21;
const LARGEST_BACKLOG = 2 ** 28;

/**
 * A file's hash takes as long as the rest of its loading, and only run records need it. So a small
 * file is hashed when that is asked for, and a large one in the turns that nothing else wants.
 */
export class Digest {
  readonly #backlog: Uint8Array[] = [];
  #added = 0;
  #hashed = 0;
  #hasher: Hash | undefined;
  #working: Promise<void> | undefined;

  /** The piece must not change afterwards. */
  async add(piece: Uint8Array): Promise<void> {
    this.#added += piece.length;
    const isSmall = this.#added <= LARGEST_SMALL_FILE;
    this.#backlog.push(isSmall ? piece.slice() : piece);
    this.#hasher ??= await newHash();
    if (isSmall) return;
    while (this.#added - this.#hashed > LARGEST_BACKLOG) this.#hashOne();
    this.#working ??= this.#work();
  }

  /** Resolves once `finish` would be quick. */
  async caughtUp(): Promise<void> {
    await this.#working;
  }

  /** Once, after the last piece. */
  finish(): string {
    while (this.#backlog.length > 0) this.#hashOne();
    return (this.#hasher as Hash).digest("hex");
  }

  abandon(): void {
    this.#backlog.length = 0;
  }

  #hashOne(): void {
    const piece = this.#backlog.shift();
    this.#hashed += piece?.length ?? 0;
    if (piece) this.#hasher?.update(piece);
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
