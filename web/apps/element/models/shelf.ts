// Downloaded models, kept in the browser's Cache Storage. A host may forbid that, or be full.
// All the tabs of a site share it, so nothing in it changes until a whole new model has loaded.

import type { Stamp } from "./stamp.ts";

const SHELF = "tokenstep-models";

/** It is written last, so a model that has one is whole, and has been loaded once. */
export interface Label extends Stamp {
  name: string;
  sha256: string;
  weightBits?: number;
}

const labelAddress = (address: string): string =>
  `${address.replace(/#.*/s, "")}${address.includes("?") ? "&" : "?"}tokenstep-label`;

async function onShelf<Result>(
  act: (shelf: Cache) => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await act(await caches.open(SHELF));
  } catch {
    return undefined;
  }
}

export const findLabel = (address: string): Promise<Label | undefined> =>
  onShelf(async (shelf) => {
    const text = await (await shelf.match(labelAddress(address)))?.text();
    return text === undefined ? undefined : JSON.parse(text);
  });

export const putLabel = (address: string, label: Label): Promise<Label | undefined> =>
  onShelf(async (shelf) => {
    await shelf.put(labelAddress(address), new Response(JSON.stringify(label)));
    return label;
  });

/** Undefined too if another tab has put other bytes there since. */
export async function findCopy(address: string, sha256: string): Promise<Response | undefined> {
  const copy = await onShelf((shelf) => shelf.match(address, { ignoreVary: true }));
  return (await findLabel(address))?.sha256 === sha256 ? copy : undefined;
}

export const forget = (address: string): Promise<unknown> =>
  onShelf((shelf) =>
    Promise.all([shelf.delete(labelAddress(address)), shelf.delete(address, { ignoreVary: true })]),
  );

/** Stores `bytes` as they arrive. Resolves to their label, if the model loaded and there was room. */
export async function keep(
  address: string,
  bytes: ReadableStream<Uint8Array<ArrayBuffer>>,
  loading: Promise<Label>,
): Promise<Label | undefined> {
  // Without this, a browser that is short of room may delete the whole shelf.
  navigator.storage?.persist?.().catch(() => {});
  // `put` replaces an old copy only when its stream ends well, which waits for this.
  async function flush(): Promise<void> {
    const { sha256 } = await loading;
    if ((await findLabel(address))?.sha256 !== sha256)
      await onShelf((shelf) => shelf.delete(labelAddress(address)));
  }
  const copy = bytes.pipeThrough(new TransformStream({ flush }));
  const isStored = await onShelf((shelf) =>
    shelf.put(address, new Response(copy)).then(() => true),
  );
  // An unread copy would pile up in memory.
  copy.cancel().catch(() => {});
  const label = await loading.catch(() => undefined);
  const isThere = label && (isStored || (await findCopy(address, label.sha256)));
  return isThere ? putLabel(address, label) : undefined;
}
