// Downloaded models, kept in the browser's Cache Storage. A host may forbid that, or be full.

const SHELF = "tokenstep-models";

/** What a server says of a file. */
export interface Stamp {
  size: number | undefined;
  modified: string | null;
}

/** It is written last, so a model that has one is whole, and has been loaded once. */
export interface Label extends Stamp {
  name: string;
  sha256: string;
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

export const findCopy = (address: string): Promise<Response | undefined> =>
  onShelf((shelf) => shelf.match(address, { ignoreVary: true }));

export const forget = (address: string): Promise<unknown> =>
  onShelf((shelf) =>
    Promise.all([shelf.delete(labelAddress(address)), shelf.delete(address, { ignoreVary: true })]),
  );

/** Stores `copy` as it arrives. Resolves to its label, if the model loaded and there was room. */
export async function keep(
  address: string,
  copy: Response,
  loading: Promise<Label>,
): Promise<Label | undefined> {
  const kept = await onShelf(async (shelf) => {
    await shelf.delete(labelAddress(address));
    const [, label] = await Promise.all([shelf.put(address, copy), loading]);
    await shelf.put(labelAddress(address), new Response(JSON.stringify(label)));
    return label;
  });
  if (kept) return kept;
  // An unread copy would pile up in memory.
  void copy.body?.cancel().catch(() => {});
  await forget(address);
  return undefined;
}
