// Downloaded models, kept in the browser's Cache Storage. A host may forbid that, or be full.
// All the tabs of a site share it, so nothing in it changes until a whole new model has loaded.

import type { Stamp } from "./stamp.ts";

const MODEL_CACHE = "tokenstep-models";

/** It is written last, so a model that has one is whole, and has been loaded once. */
export interface CacheEntry extends Stamp {
  name: string;
  sha256: string;
  weightBits?: number | undefined;
}

const entryAddress = (address: string): string =>
  `${address.replace(/#.*/s, "")}${address.includes("?") ? "&" : "?"}tokenstep-label`;

/** To open it would make one. */
export async function hasCache(): Promise<boolean> {
  try {
    return await caches.has(MODEL_CACHE);
  } catch {
    return false;
  }
}

/** Without this, a browser that is short of room may delete the whole cache. */
export const askToPersist = (): void => void navigator.storage?.persist?.().catch(() => {});

export async function inCache<Result>(act: (cache: Cache) => Promise<Result>) {
  try {
    return await act(await caches.open(MODEL_CACHE));
  } catch {
    return undefined;
  }
}

export const findEntry = (address: string): Promise<CacheEntry | undefined> =>
  inCache(async (cache) => (await cache.match(entryAddress(address)))?.json());

export const putEntry = (address: string, entry: CacheEntry): Promise<CacheEntry | undefined> =>
  inCache(async (cache) => {
    await cache.put(entryAddress(address), new Response(JSON.stringify(entry)));
    return entry;
  });

/** Undefined too if another tab has put other bytes there since. */
export async function findCopy(address: string, sha256: string): Promise<Response | undefined> {
  const copy = await inCache((cache) => cache.match(address, { ignoreVary: true }));
  return (await findEntry(address))?.sha256 === sha256 ? copy : undefined;
}

export const forget = (address: string): Promise<unknown> =>
  inCache((cache) =>
    Promise.all([cache.delete(entryAddress(address)), cache.delete(address, { ignoreVary: true })]),
  );

/** Stores `bytes` as they arrive. Resolves to their entry, if the model loaded and there was room. */
export async function keep(
  address: string,
  bytes: ReadableStream<Uint8Array<ArrayBuffer>>,
  loading: Promise<CacheEntry>,
): Promise<CacheEntry | undefined> {
  askToPersist();
  // `put` replaces an old copy only when its stream ends well, which waits for this.
  async function flush(): Promise<void> {
    const { sha256 } = await loading;
    if ((await findEntry(address))?.sha256 !== sha256)
      await inCache((cache) => cache.delete(entryAddress(address)));
  }
  const copy = bytes.pipeThrough(new TransformStream({ flush }));
  const isStored = await inCache((cache) =>
    cache.put(address, new Response(copy)).then(() => true),
  );
  // An unread copy would pile up in memory.
  copy.cancel().catch(() => {});
  const entry = await loading.catch(() => undefined);
  const isThere = entry && (isStored || (await findCopy(address, entry.sha256)));
  return isThere ? putEntry(address, entry) : undefined;
}
