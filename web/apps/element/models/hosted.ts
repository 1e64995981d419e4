// A model at an address. The widgets of a page share its one download, and its one engine.

import { memo } from "../../../base/memo.ts";
import type { Engine } from "../../../engine/api.ts";
import { LARGEST_MODEL_BYTES } from "../../../engine/limits.ts";
import { checkModelSize, cutOff, statedSize, unreadable } from "../../../engine/model-file.ts";
import { findCopy, findLabel, forget, keep, type Label, type Stamp } from "./shelf.ts";
import { Transfer } from "./transfer.ts";

export const MODEL_CHANGED = "tokenstep-model";

/** A larger file waits for a click. Released pages count on this size loading by itself. */
const LARGEST_UNASKED = 64 * 2 ** 20;
/** A host that hangs must not keep a reader from the copy that is here. */
const PATIENCE_MILLISECONDS = 2000;

const announce = (): void => void dispatchEvent(new Event(MODEL_CHANGED));

const stampOf = (response: Response): Stamp => ({
  size: statedSize(response),
  modified: response.headers.get("Last-Modified"),
});

type Bytes = ReadableStream<Uint8Array<ArrayBuffer>>;

/** The copy gets each piece as the first is read. A clone would hold up the page on a fast line. */
function withCopy(body: Bytes, address: string): [Bytes, Bytes] {
  const reader = body.getReader();
  const { readable: copy, writable } = new TransformStream<
    Uint8Array<ArrayBuffer>,
    Uint8Array<ArrayBuffer>
  >();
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

export class HostedModel {
  readonly address: string;
  engine: Engine | undefined;
  transfer: Transfer | undefined;
  size: number | undefined;
  isLarge = false;
  /** One that has failed, or was cancelled, is not opened again unasked. */
  wasTried = false;
  /** Of the copy that this browser keeps, while that is what the server has. */
  label: Label | undefined;
  /** While a download is being written to that copy. */
  keeping: Promise<void> | undefined;
  /** Resolves once the size and the copy are known, as far as they can be. */
  readonly inspect = memo(() => this.#inspect());
  #loading: Promise<Engine | undefined> | undefined;

  constructor(address: string) {
    this.address = address;
  }

  get name(): string {
    const file = this.address.replace(/[?#].*/s, "").replace(/^.*\/|\.gguf$/gis, "");
    return this.engine?.model.name ?? this.label?.name ?? file.replaceAll("%20", " ").slice(0, 60);
  }

  get needsClick(): boolean {
    return this.isLarge && !this.label && !this.engine;
  }

  /** Resolves to undefined if it was cancelled, or turned out to need a click. */
  async open(): Promise<Engine | undefined> {
    this.wasTried = true;
    await this.inspect();
    checkModelSize(this.size);
    if (this.#loading || this.needsClick) return this.#loading;
    return this.#start((transfer) =>
      this.label ? this.#fromShelf(transfer) : this.#unasked(transfer),
    );
  }

  /** After the click. Resolves to undefined if it was cancelled. */
  download(): Promise<Engine | undefined> {
    return this.#loading ?? this.#start((transfer) => this.#downloadAndKeep(transfer));
  }

  async forget(): Promise<void> {
    await forget(this.address);
    this.label = undefined;
    announce();
  }

  async #inspect(): Promise<void> {
    const label = await findLabel(this.address);
    const signal = label ? AbortSignal.timeout(PATIENCE_MILLISECONDS) : null;
    // Whatever is wrong with the address, the download itself will say.
    const head = await fetch(this.address, { method: "HEAD", cache: "no-cache", signal }).catch(
      () => undefined,
    );
    const stamp = head?.ok ? stampOf(head) : undefined;
    const differs = (key: keyof Stamp): boolean =>
      !!stamp?.[key] && !!label?.[key] && stamp[key] !== label[key];
    this.label = differs("size") || differs("modified") ? undefined : label;
    this.size = stamp?.size ?? label?.size;
    // One that is too large to run is refused, and not offered.
    const { size = label ? LARGEST_MODEL_BYTES : 0 } = this;
    this.isLarge = size > LARGEST_UNASKED && size <= LARGEST_MODEL_BYTES;
    announce();
  }

  #start(get: (transfer: Transfer) => Promise<Engine | undefined>): Promise<Engine | undefined> {
    const transfer = new Transfer(announce);
    const finish = async (): Promise<Engine | undefined> => {
      try {
        this.engine = await get(transfer);
      } catch (error) {
        if (!transfer.signal.aborted) throw error;
      } finally {
        if (!this.engine) {
          transfer.cancel();
          this.#loading = undefined;
        }
        this.transfer = undefined;
        announce();
      }
      return this.engine;
    };
    this.transfer = transfer;
    this.#loading = finish();
    announce();
    return this.#loading;
  }

  /** A server that did not state the size may yet turn out to have a large file. */
  #unasked(transfer: Transfer): Promise<Engine> {
    return transfer.load(this.address, { most: LARGEST_UNASKED }).finally(() => {
      this.size = transfer.size;
      this.isLarge = (transfer.size ?? transfer.loaded) > LARGEST_UNASKED;
    });
  }

  async #fromShelf(transfer: Transfer): Promise<Engine | undefined> {
    const copy = await findCopy(this.address);
    if (copy && this.label) return transfer.load(copy, { sha256: this.label.sha256 });
    this.label = undefined;
    return undefined;
  }

  async #downloadAndKeep(transfer: Transfer): Promise<Engine> {
    // A failed try clears up after itself.
    await this.keeping;
    // The browser's own cache would hold a second copy.
    const response = await fetch(this.address, {
      signal: transfer.signal,
      cache: "no-store",
    }).catch((cause) => {
      throw unreadable(this.address, cause);
    });
    if (!response.ok || !response.body)
      throw unreadable(this.address, `the server answered ${response.status}`);
    checkModelSize(statedSize(response));
    const [body, copy] = withCopy(response.body, this.address);
    transfer.size = statedSize(response);
    const loading = transfer.load(body);
    const labelled = loading.then(({ model: { name, sha256 } }) => ({
      ...stampOf(response),
      name,
      sha256,
    }));
    // Writing to a slow disk can take longer than the loading, which need not wait for it.
    const keeping = keep(this.address, new Response(copy, response), labelled).then((label) => {
      this.label = label;
      if (this.keeping === keeping) this.keeping = undefined;
      announce();
    });
    this.keeping = keeping;
    await labelled;
    return loading;
  }
}

const hosted = new Map<string, HostedModel>();

export function hostedAt(address: string): HostedModel {
  const model = hosted.get(address) ?? new HostedModel(address);
  hosted.set(address, model);
  return model;
}
