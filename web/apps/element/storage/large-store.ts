// What is too large for local storage: texts, checkpoints and a training's state. It lies in
// IndexedDB, which a host may forbid, and which all the tabs of a site share.

import { clear, createStore, del, delMany, entries, get, set, setMany, update } from "idb-keyval";
import type { LargeStore } from "../../../ui/host.ts";

const MOST_BYTES = 256 * 2 ** 20;
/** The key of a list of the others with their sizes, the one that was used longest ago first. */
const INDEX = "index";

type Index = [key: string, bytes: number][];

const store = createStore("tokenstep", "large");

async function unlessForbidden<Result>(act: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await act();
  } catch {
    return undefined;
  }
}

/** Makes it the newest, and removes the oldest that no longer fit. Without `bytes`, it keeps its size. */
async function touch(key: string, bytes?: number): Promise<void> {
  const dropped: string[] = [];
  const change = (old: Index = []): Index => {
    const size = bytes ?? old.find(([each]) => each === key)?.[1] ?? 0;
    const index: Index = [...old.filter(([each]) => each !== key), [key, size]];
    let total = index.reduce((sum, [, each]) => sum + each, 0);
    return index.filter(([each, size]) => {
      if (total <= MOST_BYTES || each === key) return true;
      total -= size;
      return !dropped.push(each);
    });
  };
  await update(INDEX, change, store);
  await delMany(dropped, store);
}

const listeners = new Set<() => void>();

export const largeStore: LargeStore = {
  get: <Value>(key: string) =>
    unlessForbidden(async () => {
      const value = await get<Value>(key, store);
      if (value !== undefined) await touch(key);
      return value;
    }),
  async set(key, value, bytes) {
    const put = async (): Promise<true> => {
      await touch(key, bytes);
      await set(key, value, store);
      return true;
    };
    return bytes <= MOST_BYTES && (await unlessForbidden(put)) === true;
  },
  delete: (key) =>
    unlessForbidden(async () => {
      await del(key, store);
      await update(INDEX, (old: Index = []) => old.filter(([each]) => each !== key), store);
    }),
  onForgetting(act, signal) {
    listeners.add(act);
    signal?.addEventListener("abort", () => listeners.delete(act));
  },
};

export const NO_STORE: LargeStore = {
  ...largeStore,
  get: async () => undefined,
  set: async () => false,
  async delete() {},
};

export function announceForgetting(): void {
  for (const act of listeners) act();
}

/** Gives the function that puts back what there was. */
export function clearLargeStore(): () => Promise<void> {
  // Transactions run in the order of their asking, so nothing that is written later is lost.
  const held = unlessForbidden(() => entries(store));
  void unlessForbidden(() => clear(store));
  return () => unlessForbidden(async () => setMany((await held) ?? [], store));
}
