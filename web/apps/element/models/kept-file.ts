// A small model that the reader opened from disk, kept in the browser's store for after a reload.

import type { Engine } from "../../../engine/api.ts";
import type { ModelSpec } from "../../../sources/source.ts";
import type { LargeStore } from "../../../ui/host.ts";
import { type Identity, Loadable } from "./loadable.ts";
import type { Transfer } from "./transfer.ts";

/** Enough for any model that a page can train. */
const MOST_BYTES = 32 * 2 ** 20;

export const modelKey = (sha256: string): string => `model:${sha256}`;

export async function keepFile(store: LargeStore, file: File, sha256: string): Promise<void> {
  if (file.size > MOST_BYTES) return;
  // A copy, since the reader's own may be moved or changed.
  const copy = new File([await new Response(file.stream()).blob()], file.name);
  await store.set(modelKey(sha256), copy, { bytes: file.size, isSpare: true });
}

export class KeptFile extends Loadable {
  /** Known once it has been found. A checkpoint has none. */
  fileName: string | undefined;
  isAtHand = false;
  readonly #store: LargeStore;
  readonly #spec: ModelSpec;

  constructor(store: LargeStore, spec: ModelSpec) {
    super();
    this.#store = store;
    this.#spec = spec;
  }

  get identity(): Identity {
    return this.info ?? { name: this.#spec.name };
  }

  protected async load(transfer: Transfer): Promise<Engine | undefined> {
    const { sha256 } = this.#spec;
    const file = await this.#store.get<File>(modelKey(sha256));
    [this.isAtHand, this.fileName] = [!!file, file?.name];
    // Rounded weights have a hash that is not their file's.
    return file && transfer.load(file, this.#spec.precision === "8-bit" ? {} : { sha256 });
  }
}
