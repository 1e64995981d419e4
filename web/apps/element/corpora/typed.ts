// What the reader has put in the box under "Your text", and has not yet counted.

import type { Host } from "../../../ui/host.ts";
import { newId } from "../storage/tab-storage.ts";

/** A longer one would crowd the history out of its storage. */
const LONGEST_IN_HISTORY = 30_000;

/** The text, or its key in the large store. */
export type SavedTyping = string | { key: string } | undefined;

export class TypedCorpus {
  text: string | undefined;
  /** What a stored history holds of it. */
  saved: SavedTyping;
  /** Grows with each change. */
  version = 0;
  readonly #host: Host<"store">;

  constructor(host: Host<"store">) {
    this.#host = host;
  }

  set(text: string | undefined): void {
    const { store } = this.#host;
    if (text === this.text && text === this.saved) return;
    if (typeof this.saved === "object") void store.delete(this.saved.key);
    this.text = this.saved = text;
    if (text && text.length > LONGEST_IN_HISTORY) {
      this.saved = { key: `typed:${newId()}` };
      void store.set(this.saved.key, text, { bytes: 2 * text.length, isSpare: false });
    }
    this.version++;
    this.#host.update();
  }

  /** What the reader has typed since comes first. */
  async restore(saved: SavedTyping): Promise<void> {
    if (this.text) return;
    if (typeof saved !== "object") return this.set(saved);
    [this.text, this.saved] = [undefined, saved];
    const text = await this.#host.store.get<string>(saved.key);
    if (this.saved !== saved) return;
    this.text = text;
    this.#host.update();
  }
}
