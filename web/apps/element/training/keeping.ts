// Keeps trainings in the browser's store. What that refuses stays in memory, for this visit.

import { blobOf } from "../../../base/turns.ts";
import type { LargeStore } from "../../../ui/host.ts";
import type { Recipe } from "../../../workspace/training/recipe.ts";
import type { Progress, TrainingStore } from "../../../workspace/training/session.ts";
import { modelKey } from "../models/kept-file.ts";

const MOST_BYTES_IN_MEMORY = 192 * 2 ** 20;
/** About what a checkpoint's figures, or a recipe, take. */
const ENTRY_BYTES = 500;
const COPIED_AT_ONCE = 2 ** 22;

type Bytes = Uint8Array<ArrayBuffer>;

/** The store would copy an array in one go, and hold up the page. */
function* piecesOf(bytes: Bytes): Generator<Bytes> {
  for (let start = 0; start < bytes.length; start += COPIED_AT_ONCE)
    yield bytes.subarray(start, start + COPIED_AT_ONCE);
}

export class KeptTrainings implements TrainingStore {
  #store: LargeStore | undefined;
  /** The one that was written longest ago comes first. */
  readonly #refused = new Map<string, { value: unknown; bytes: number }>();

  constructor(store: LargeStore) {
    this.#store = store;
  }

  /** A training that is still stopping must not write back what has been forgotten. */
  close(): void {
    this.#store = undefined;
    this.#refused.clear();
  }

  async begun(): Promise<Recipe[]> {
    return (await this.#get<Recipe[]>("trainings")) ?? [];
  }

  async keepBegun(recipes: readonly Recipe[]): Promise<void> {
    await this.#set("trainings", recipes, ENTRY_BYTES * recipes.length);
  }

  progressOf(key: string): Promise<Progress | undefined> {
    return this.#get(`curve:${key}`);
  }

  stateOf(key: string): Promise<Uint8Array | undefined> {
    return this.#getBytes(`state:${key}`);
  }

  fileWith(sha256: string): Promise<Bytes | undefined> {
    return this.#getBytes(modelKey(sha256));
  }

  async keepFile(sha256: string, file: Bytes): Promise<void> {
    await this.#set(modelKey(sha256), await blobOf(piecesOf(file)), file.length);
  }

  async dropFile(sha256: string): Promise<void> {
    this.#refused.delete(modelKey(sha256));
    await this.#store?.delete(modelKey(sha256));
  }

  async keep(key: string, progress: Progress, state: Iterable<Bytes>): Promise<boolean> {
    const { losses, checkpoints } = progress.curve;
    const bytes = losses.byteLength + ENTRY_BYTES * checkpoints.length;
    // In this order, since a reload may come between, and a state that lags costs only time.
    const hasCurve = await this.#set(`curve:${key}`, progress, bytes);
    const blob = await blobOf(state);
    return (await this.#set(`state:${key}`, blob, blob.size)) && hasCurve;
  }

  async #get<Value>(key: string): Promise<Value | undefined> {
    return (this.#refused.get(key)?.value as Value) ?? this.#store?.get<Value>(key);
  }

  /** Another tab may remove it while it is being read. */
  async #getBytes(key: string): Promise<Bytes | undefined> {
    const buffer = await (await this.#get<Blob>(key))?.arrayBuffer().catch(() => undefined);
    return buffer && new Uint8Array(buffer);
  }

  /** The files are spares. The small entries say how to make them again. */
  async #set(key: string, value: unknown, bytes: number): Promise<boolean> {
    const isKept = await this.#store?.set(key, value, { bytes, isSpare: value instanceof Blob });
    this.#refused.delete(key);
    if (isKept !== false) return true;
    this.#refused.set(key, { value, bytes });
    let total = [...this.#refused.values()].reduce((sum, each) => sum + each.bytes, 0);
    for (const [oldest, each] of this.#refused) {
      if (total <= MOST_BYTES_IN_MEMORY) break;
      total -= each.bytes;
      this.#refused.delete(oldest);
    }
    return false;
  }
}
