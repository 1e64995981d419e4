// The hub's models that this browser keeps: their files, beside those of hosted models.

import type { Download } from "../../../engine/folder.ts";
import { askToPersist, hasCache, inCache } from "./model-cache.ts";

/** It is written last, so a model that has one is whole, and has been loaded once. */
export interface HubEntry extends Download {
  hub: string;
  /** The revision as it was asked for, which may be a branch. */
  asked: string;
  /** As published. */
  sha256: string;
}

const LABEL = "?tokenstep-folder";
/** In a private window, Chromium keeps nothing of over 256 MiB, which SmolLM2's weights just are. */
const PART_BYTES = 2 ** 27;

const folderOf = ({ hub, repository }: HubEntry): string =>
  `${hub}/${repository.name}/resolve/${encodeURIComponent(repository.revision)}/`;

function keysOf(entry: HubEntry, file: string): string[] {
  const length = Math.ceil((entry.files[file]?.size ?? 0) / PART_BYTES);
  const address = folderOf(entry) + encodeURIComponent(file);
  return Array.from({ length }, (_, part) => `${address}?part=${part}`);
}

let entries: readonly HubEntry[] = [];

/** As they were at the last `readEntries`. */
export const keptEntries = (): readonly HubEntry[] => entries;

/** Other tabs may have changed them. */
export async function readEntries(): Promise<void> {
  const found =
    (await hasCache()) &&
    (await inCache(async (cache) => {
      const keys = (await cache.keys()).filter(({ url }) => url.endsWith(LABEL));
      return Promise.all(keys.map(async (key) => (await cache.match(key))?.json()));
    }));
  entries = (found || []).filter(Boolean);
}

export const findFile = (entry: HubEntry, file: string): Promise<Blob | undefined> =>
  inCache(async (cache) => {
    const parts = keysOf(entry, file).map(async (key) => (await cache.match(key))?.blob());
    const blobs = await Promise.all(parts);
    return blobs.every((blob) => !!blob) ? new Blob(blobs) : undefined;
  });

export async function forgetFolder(entry: HubEntry): Promise<void> {
  await inCache(async (cache) => {
    await cache.delete(folderOf(entry) + LABEL);
    const keys = Object.keys(entry.files).flatMap((file) => keysOf(entry, file));
    await Promise.all(keys.map((key) => cache.delete(key)));
  });
  await readEntries();
}

/** All of them or none. Resolves to whether they were kept. */
export async function keepFolder(entry: HubEntry, files: Map<string, Blob>): Promise<boolean> {
  askToPersist();
  const isKept = await inCache(async (cache) => {
    for (const [file, blob] of files)
      for (const [i, key] of keysOf(entry, file).entries())
        await cache.put(key, new Response(blob.slice(i * PART_BYTES, (i + 1) * PART_BYTES)));
    await cache.put(folderOf(entry) + LABEL, new Response(JSON.stringify(entry)));
    return true;
  });
  await readEntries();
  // Unless they are another tab's.
  if (!isKept && !entries.some((each) => folderOf(each) === folderOf(entry)))
    await forgetFolder(entry);
  return isKept === true;
}
