// A model at the hub. Only `download` makes a request, and only a click calls that.

import { memo } from "../../../base/memo.ts";
import type { Engine, Precision, Repository } from "../../../engine/api.ts";
import { type Copy, folderOfCopy } from "../../../engine/folder.ts";
import { inspectAtHub } from "../../../engine/hub.ts";
import { type KnownModel, knownModel, spellHubName } from "../../../engine/hub-name.ts";
import { messageOf } from "../../../strings/message.ts";
import { isFinal } from "./failures.ts";
import {
  findFile,
  forgetFolder,
  type HubEntry,
  keepFolder,
  keptEntries,
  readEntries,
} from "./hub-cache.ts";
import { announce, type Identity } from "./loadable.ts";
import { RemoteModel } from "./remote.ts";
import type { Transfer } from "./transfer.ts";

/** Once for the page. */
export const findKeptModels = memo(async () => {
  await readEntries();
  if (keptEntries().length > 0) announce();
});

export class HubModel extends RemoteModel {
  readonly address: string;
  readonly waitsForClick = true;
  /** Whether the hub has been asked for its size, or need not be. */
  isMeasured: boolean;
  readonly #hub: string;
  readonly #asked: Repository;
  readonly #known: KnownModel | undefined;
  /** What `size` is the size of, although a branch may have moved since. */
  #measured: Repository;
  /** The downloaded files, unless the cache has them. The other precision is made from these. */
  #held: Copy | undefined;

  constructor(hub: string, repository: Repository) {
    super();
    this.#hub = hub;
    this.#asked = this.#measured = repository;
    this.#known = knownModel(repository);
    this.address = spellHubName(repository);
    this.size = this.#known?.size;
    this.isMeasured = !!this.#known;
  }

  get host(): string {
    return new URL(this.#hub).host;
  }

  /** A stranger's model goes by its owner too, since anybody can take a known model's name. */
  get identity(): Identity {
    const sha256 = this.info?.sha256 ?? this.#known?.sha256 ?? this.#entry?.sha256;
    return { ...this.info, name: this.#known?.title ?? this.#asked.name, sha256 };
  }

  get #entry(): HubEntry | undefined {
    const { name, revision } = this.#asked;
    return keptEntries().findLast(
      ({ hub, repository, asked }) =>
        hub === this.#hub &&
        repository.name === name &&
        [asked, repository.revision].includes(revision),
    );
  }

  get isKept(): boolean {
    return !!this.#entry;
  }

  override get isAtHand(): boolean {
    return super.isAtHand || !!this.#held;
  }

  /** Whether it is no use to offer the download again. */
  get isRefused(): boolean {
    return !!this.failure && isFinal(this.failure) && !this.isAtHand;
  }

  inspect(): Promise<void> {
    return findKeptModels();
  }

  /** The click must name the size, so for an unknown model the first only asks for that. */
  download(precision: Precision): Promise<Engine | undefined> {
    return this.start(precision, (transfer) => {
      this.isDownloading = true;
      return this.isMeasured ? this.#downloadAndKeep(transfer) : this.#measure(transfer);
    });
  }

  async forget(): Promise<void> {
    const entry = this.#entry;
    this.#held = undefined;
    if (entry) await forgetFolder(entry);
    announce();
  }

  protected async load(transfer: Transfer): Promise<Engine | undefined> {
    this.isDownloading = false;
    if (!this.#held) await transfer.unlessCancelled(readEntries());
    const entry = this.#entry;
    const copy = this.#held ?? (entry && { ...entry, read: (file) => findFile(entry, file) });
    try {
      return copy && (await transfer.load("", { folder: folderOfCopy(copy) }));
    } catch (error) {
      if (messageOf(error).code === "copyDamaged") await this.forget();
      throw error;
    }
  }

  async #measure({ signal }: Transfer): Promise<undefined> {
    const { repository, size } = await inspectAtHub(this.#asked, { hub: this.#hub, signal });
    [this.#measured, this.size, this.isMeasured] = [repository, size, true];
  }

  async #downloadAndKeep(transfer: Transfer): Promise<Engine> {
    // Blobs first, since the cache may turn out to be full, or forbidden.
    const blobs = new Map<string, Promise<Blob>>();
    const keep = (file: string, bytes: ReadableStream): Promise<Blob> => {
      const blob = new Response(bytes).blob();
      blobs.set(file, blob);
      return blob;
    };
    transfer.size = this.size;
    const { name, revision } = this.#measured;
    const engine = await transfer.load(`hf:${name}@${revision}`, { hub: this.#hub, keep });
    const { download, filesHash: sha256 = "" } = transfer;
    const files = await Promise.all(
      [...blobs].map(async ([file, blob]) => [file, await blob] as const),
    ).catch(() => undefined);
    if (download && files)
      this.#keep(
        { ...download, hub: this.#hub, asked: this.#asked.revision, sha256 },
        new Map(files),
      );
    return engine;
  }

  /** Writing to a slow disk can take longer than the loading, which need not wait for it. */
  #keep(entry: HubEntry, files: Map<string, Blob>): void {
    this.#held = { ...entry, read: async (file) => files.get(file) };
    this.keeping = keepFolder(entry, files).then((isKept) => {
      if (isKept) this.#held = undefined;
      this.keeping = undefined;
      announce();
    });
  }
}

const models = new Map<string, HubModel>();

/** `hub` has been checked. */
export function hubModel(hub: string, repository: Repository): HubModel {
  const key = `${hub} ${repository.name}@${repository.revision}`;
  const model = models.get(key) ?? new HubModel(hub, repository);
  models.set(key, model);
  return model;
}

export const keptHubModels = (): HubModel[] =>
  keptEntries().map(({ hub, repository, asked }) =>
    hubModel(hub, { name: repository.name, revision: asked }),
  );
