// What is too large for local storage: texts, checkpoints and a training's state. It lies in
// IndexedDB, which a host may forbid, and which all the tabs of a site share.

import { clear, createStore, entries, get, promisifyRequest } from "idb-keyval";
import type { LargeStore } from "../../../ui/host.ts";
import { type Index, without, withRoomFor } from "./large-index.ts";

const MOST_BYTES = 256 * 2 ** 20;
const INDEX = "index";

const store = createStore("tokenstep", "large");

/** What is asked for after "Undo forgetting" must find what that puts back. */
let restoring: Promise<unknown> | undefined;

async function unlessForbidden<Result>(act: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await act();
  } catch {
    return undefined;
  }
}

/** In one transaction, so that no other tab, and no forgetting, comes between an entry and the index. */
function withIndex<Result>(act: (index: Index, table: IDBObjectStore) => Result) {
  return unlessForbidden(() =>
    store("readwrite", async (table) => {
      const index = await promisifyRequest<Index | undefined>(table.get(INDEX));
      const result = act(index ?? [], table);
      await promisifyRequest(table.transaction);
      return result;
    }),
  );
}

const markAsUsed = (key: string): Promise<unknown> =>
  withIndex((index, table) => {
    const entry = index.find((each) => each.key === key);
    if (entry) table.put([...without(index, key), entry], INDEX);
  });

export const largeStore: LargeStore = {
  async get<Value>(key: string) {
    await restoring;
    // Apart from the reading, which must work on a full disk too.
    const value = await unlessForbidden(() => get<Value>(key, store));
    if (value !== undefined) void markAsUsed(key);
    return value;
  },
  async set(key, value, size) {
    const isKept = await withIndex((index, table) => {
      const next = withRoomFor({ key, ...size }, index, MOST_BYTES);
      if (!next) return false;
      for (const each of index) if (!next.includes(each)) table.delete(each.key);
      table.put(value, key);
      table.put(next, INDEX);
      return true;
    });
    return isKept === true;
  },
  delete: (key) =>
    withIndex((index, table) => {
      table.delete(key);
      table.put(without(index, key), INDEX);
    }),
};

export const NO_STORE: LargeStore = {
  get: async () => undefined,
  set: async () => false,
  async delete() {},
};

/** Gives the function that puts back what there was, beside what has been kept since. */
export function clearLargeStore(): () => void {
  // Transactions run in the order of their asking, so nothing that is written later is lost.
  const held = unlessForbidden(() => entries(store));
  void unlessForbidden(() => clear(store));
  async function putBack(): Promise<void> {
    const values = new Map(await held);
    await withIndex((index, table) => {
      const all: Index = values.get(INDEX) ?? [];
      const lost = all.filter(({ key }) => !index.some((each) => each.key === key));
      for (const { key } of lost) table.put(values.get(key), key);
      table.put([...lost, ...index], INDEX);
    });
  }
  return () => {
    restoring = putBack();
  };
}
