// The hub's models, kept on disk. Nothing in the cache changes until a whole new model has loaded.

import { createHash, randomUUID } from "node:crypto";
import { createReadStream, rmSync } from "node:fs";
import * as fs from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Repository } from "../../engine/api.ts";
import type { Keep } from "../../engine/feed.ts";
import type { Copy, Download } from "../../engine/folder.ts";
import { DEFAULT_HUB, knownModel } from "../../engine/hub-name.ts";
import { statsOf } from "./files.ts";

const { TOKENSTEP_CACHE, XDG_CACHE_HOME } = process.env;

export const CACHE = resolve(
  TOKENSTEP_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "tokenstep"),
);

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

/** A known model is the same from any hub. Of another, a mirror could say anything. */
function placeOf(repository: Repository, hub: string): string {
  const site = (knownModel(repository) ? DEFAULT_HUB : hub).replace(/^https:\/\//, "");
  const [first, last] = [site, repository.revision].map(encodeURIComponent) as [string, string];
  return join(CACHE, first, repository.name.toLowerCase(), last);
}

/** It is written last. A branch has one too, which names the commit that it last was. */
const listingAt = (repository: Repository, hub: string): string =>
  `${placeOf(repository, hub)}.json`;

async function hashOf(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const piece of createReadStream(path)) hash.update(piece);
  return hash.digest("hex");
}

export async function findCopy(asked: Repository, hub: string): Promise<Copy | undefined> {
  try {
    const listing = listingAt(asked, hub);
    const { repository, files }: Download = JSON.parse(await fs.readFile(listing, "utf8"));
    const [place, { mtimeNs }] = [
      placeOf(repository, hub),
      await fs.stat(listing, { bigint: true }),
    ];
    async function read(file: string): Promise<string | undefined> {
      const path = join(place, file);
      const stats = await statsOf(path);
      const isIntact =
        stats && (stats.mtimeNs <= mtimeNs || (await hashOf(path)) === files[file]?.sha256);
      return isIntact ? path : undefined;
    }
    return files && { repository, files, read };
  } catch {
    return undefined;
  }
}

/** Takes a download's files as they come. */
export class NewCopy {
  readonly #partial = join(CACHE, `partial-${randomUUID()}`);
  readonly #writes: Promise<void>[] = [];

  constructor() {
    for (const signal of SIGNALS) process.once(signal, this.#interrupt);
  }

  readonly keep: Keep = (file, bytes) => {
    const writing = fs
      .mkdir(this.#partial, { recursive: true })
      .then(() =>
        fs.writeFile(join(this.#partial, file), bytes as AsyncIterable<Uint8Array> & typeof bytes),
      );
    this.#writes.push(writing);
    return writing;
  };

  /** Gives the folder that now has the files. */
  async finish(asked: Repository, hub: string, download: Download): Promise<string> {
    await Promise.all(this.#writes);
    const place = placeOf(download.repository, hub);
    await fs.mkdir(place, { recursive: true });
    for (const file of Object.keys(download.files))
      await fs.rename(join(this.#partial, file), join(place, file));
    await note(download.repository, hub, download);
    await note(asked, hub, download);
    return place;
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#writes);
    await fs.rm(this.#partial, { recursive: true, force: true }).catch(() => {});
    for (const signal of SIGNALS) process.off(signal, this.#interrupt);
  }

  readonly #interrupt = (signal: NodeJS.Signals): void => {
    rmSync(this.#partial, { recursive: true, force: true });
    process.kill(process.pid, signal);
  };
}

/** Makes that revision's name lead to those files. */
export async function note(asked: Repository, hub: string, { repository, files }: Download) {
  await fs.mkdir(join(placeOf(asked, hub), ".."), { recursive: true });
  await fs.writeFile(listingAt(asked, hub), JSON.stringify({ repository, files }));
}
