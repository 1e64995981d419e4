// A GGUF file at an address.

import { memo } from "../../../base/memo.ts";
import type { Engine, Precision } from "../../../engine/api.ts";
import { cutOff, statedSize, unreadable } from "../../../engine/model-file.ts";
import { request } from "../../../engine/request.ts";
import { failure } from "../../../strings/message.ts";
import { announce, type Identity, Loadable } from "./loadable.ts";
import { type CacheEntry, findCopy, findEntry, forget, keep, putEntry } from "./model-cache.ts";
import { RemoteModel } from "./remote.ts";
import { differ, isRestamped, samplesMatch, stampOf } from "./stamp.ts";
import type { Transfer } from "./transfer.ts";

/** A larger file waits for a click. Released pages count on this size loading by itself. */
const LARGEST_UNASKED = 64 * 2 ** 20;
/** A host that hangs must not keep a reader from the copy that is here. */
const PATIENCE_MILLISECONDS = 2000;

type Piece = Uint8Array<ArrayBuffer>;
type Bytes = ReadableStream<Piece>;

/** The copy gets each piece as the first is read. A clone would hold up the page on a fast line. */
function withCopy(body: Bytes, address: string): [Bytes, Bytes] {
  const reader = body.getReader();
  const { readable: copy, writable } = new TransformStream<Piece, Piece>();
  const writer = writable.getWriter();
  // The model loads whether or not the copy can be kept.
  const ignore = (): void => {};
  const first: Bytes = new ReadableStream({
    async pull(controller) {
      const { value } = await reader.read().catch((cause) => {
        throw cutOff(address, cause);
      });
      (value ? writer.write(value) : writer.close()).catch(ignore);
      if (value) controller.enqueue(value);
      else controller.close();
    },
    cancel: (cause) => Promise.all([reader.cancel(), writer.abort(cause)]).then(ignore, ignore),
  });
  reader.closed.catch((cause) => writer.abort(cause).catch(ignore));
  return [first, copy];
}

async function loadCopy(address: string, { sha256, size }: CacheEntry, transfer: Transfer) {
  const copy = await findCopy(address, sha256);
  transfer.size = size;
  return copy && transfer.load(copy, { sha256 });
}

/** The copy that this browser keeps of a file that the server has since replaced. */
class FormerCopy extends Loadable {
  isAtHand = true;
  readonly identity: CacheEntry;
  readonly #address: string;

  constructor(address: string, entry: CacheEntry) {
    super();
    this.#address = address;
    this.identity = entry;
  }

  protected async load(transfer: Transfer): Promise<Engine | undefined> {
    const engine = await loadCopy(this.#address, this.identity, transfer);
    this.isAtHand = !!engine;
    return engine;
  }
}

export class HostedModel extends RemoteModel {
  readonly address: string;
  waitsForClick = false;
  /** Whether the last request got no answer that the page may read. */
  isUnreachable = false;
  /** Of the copy that this browser keeps, unless the server is known to have another file. */
  entry: CacheEntry | undefined;
  /** That copy otherwise. Saved runs may need it. */
  former: FormerCopy | undefined;
  /** The copy has been opened, although the server's file has a new stamp. */
  isInDoubt = false;
  readonly inspect = memo(() => this.#inspect());
  readonly #stopAsking = new AbortController();
  #head: Response | undefined;

  constructor(address: string) {
    super();
    this.address = address;
  }

  get identity(): Identity {
    const file = this.address.replace(/[?#].*/s, "").replace(/^.*\/|\.gguf$/gis, "");
    return this.info ?? this.entry ?? { name: file.replaceAll("%20", " ").slice(0, 60) };
  }

  get isKept(): boolean {
    return !!this.entry;
  }

  download(precision: Precision): Promise<Engine | undefined> {
    return this.start(precision, (transfer) => this.#downloadAndKeep(transfer));
  }

  async forget(): Promise<void> {
    await forget(this.address);
    this.#setEntry(undefined);
    announce();
  }

  protected async load(transfer: Transfer): Promise<Engine | undefined> {
    this.isDownloading = false;
    // The next try then goes without the answer.
    transfer.signal.addEventListener("abort", () => this.#stopAsking.abort());
    await transfer.unlessCancelled(Promise.all([this.inspect(), this.keeping]));
    const engine = this.entry && (await this.#fromCache(this.entry, transfer));
    return engine ?? (this.waitsForClick ? undefined : this.#unasked(transfer));
  }

  async #inspect(): Promise<void> {
    const { address } = this;
    const entry = await findEntry(address);
    const signal = entry ? AbortSignal.timeout(PATIENCE_MILLISECONDS) : this.#stopAsking.signal;
    // Whatever is wrong with the address, the download itself will say.
    const options = { method: "HEAD", cache: "no-cache", signal } as const;
    const head = await fetch(address, options).catch(() => undefined);
    this.#head = head?.ok ? head : undefined;
    const stamp = this.#head && stampOf(this.#head);
    if (entry && stamp && differ(stamp, entry, "size"))
      this.former = new FormerCopy(address, entry);
    else this.entry = entry;
    this.size = stamp?.size ?? entry?.size;
    this.waitsForClick = this.size === undefined ? !!entry : this.size > LARGEST_UNASKED;
    announce();
  }

  async #fetch(options: RequestInit): Promise<Response & { body: Bytes }> {
    const { address } = this;
    this.isUnreachable = false;
    const response = await request(address, options).catch((cause) => {
      this.isUnreachable = true;
      const isOnDisk = location.protocol === "file:" && !/^https?:/i.test(address);
      throw isOnDisk ? failure("modelFromDisk", { address }, "model") : unreadable(address, cause);
    });
    if (response.ok && response.body) return response as Response & { body: Bytes };
    throw unreadable(address, failure("serverAnswered", { status: response.status }));
  }

  /** A server that did not state the size may yet turn out to have a large file. */
  async #unasked(transfer: Transfer): Promise<Engine | undefined> {
    this.isDownloading = true;
    announce();
    try {
      const response = await this.#fetch({ signal: transfer.signal });
      return await transfer.load(response, { most: LARGEST_UNASKED });
    } catch (error) {
      this.size = transfer.size ?? this.size;
      this.waitsForClick = (transfer.size ?? transfer.loaded) > LARGEST_UNASKED;
      if (this.waitsForClick && transfer.signal.aborted) return undefined;
      throw error;
    }
  }

  async #fromCache(entry: CacheEntry, transfer: Transfer): Promise<Engine | undefined> {
    if (!(await transfer.unlessCancelled(this.#mayBeCurrent(entry)))) {
      [this.entry, this.former] = [undefined, new FormerCopy(this.address, entry)];
      return undefined;
    }
    const engine = await loadCopy(this.address, entry, transfer);
    if (!engine) this.#setEntry(undefined);
    return engine;
  }

  async #mayBeCurrent(entry: CacheEntry): Promise<boolean> {
    const { address } = this;
    const head = this.#head;
    if (!head || !isRestamped(stampOf(head), entry)) return true;
    const hasRanges = head.headers.get("Accept-Ranges") === "bytes";
    const copy = hasRanges ? await findCopy(address, entry.sha256) : undefined;
    const matches = copy && (await samplesMatch(address, await copy.blob()));
    // The next visit then has nothing to ask or say.
    if (matches) await putEntry(address, { ...entry, ...stampOf(head) });
    this.#head = undefined;
    this.isInDoubt = matches !== false;
    return this.isInDoubt;
  }

  /** Whatever copy there was before is gone. */
  #setEntry(entry: CacheEntry | undefined): void {
    if (this.former) this.former.isAtHand = false;
    [this.entry, this.former, this.#head, this.isInDoubt] = [entry, undefined, undefined, false];
  }

  async #downloadAndKeep(transfer: Transfer): Promise<Engine> {
    this.isDownloading = true;
    // The browser's own cache would hold a second copy.
    const response = await this.#fetch({ signal: transfer.signal, cache: "no-store" });
    const [body, copy] = withCopy(response.body, this.address);
    transfer.size = statedSize(response);
    const loading = transfer.load(body);
    const described = loading.then(({ model, precision, weightBits }) => ({
      ...stampOf(response),
      name: model.name,
      sha256: transfer.filesHash ?? "",
      weightBits: precision === "published" ? weightBits : undefined,
    }));
    // Writing to a slow disk can take longer than the loading, which need not wait for it.
    const keeping = keep(this.address, copy, described).then((entry) => {
      if (entry) this.#setEntry(entry);
      if (this.keeping === keeping) this.keeping = undefined;
      announce();
    });
    this.keeping = keeping;
    if ((await described).sha256 !== this.entry?.sha256) this.entry = undefined;
    return loading;
  }
}

const hosted = new Map<string, HostedModel>();

export function hostedAt(address: string): HostedModel {
  const model = hosted.get(address) ?? new HostedModel(address);
  hosted.set(address, model);
  return model;
}
