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

const folderOf = ({ hub, repository }: HubEntry): string =>
  `${hub}/${repository.name}/resolve/${encodeURIComponent(repository.revision)}/`;

const keyOf = (entry: HubEntry, file: string): string => folderOf(entry) + encodeURIComponent(file);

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

export const findFile = (entry: HubEntry, file: string): Promise<Response | undefined> =>
  inCache((cache) => cache.match(keyOf(entry, file)));

export async function forgetFolder(entry: HubEntry): Promise<void> {
  await inCache(async (cache) => {
    await cache.delete(folderOf(entry) + LABEL);
    await Promise.all(Object.keys(entry.files).map((file) => cache.delete(keyOf(entry, file))));
  });
  await readEntries();
}

/** All of them or none. Resolves to whether they were kept. */
export async function keepFolder(entry: HubEntry, files: Map<string, Blob>): Promise<boolean> {
  askToPersist();
  const isKept = await inCache(async (cache) => {
    for (const [file, blob] of files) await cache.put(keyOf(entry, file), new Response(blob));
    await cache.put(folderOf(entry) + LABEL, new Response(JSON.stringify(entry)));
    return true;
  });
  await readEntries();
  // Unless they are another tab's.
  if (!isKept && !entries.some((each) => folderOf(each) === folderOf(entry)))
    await forgetFolder(entry);
  return isKept === true;
}
