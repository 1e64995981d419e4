// A model whose files lie with the kernel. The cells of a page share one load of each, and ask for
// its pieces in messages, which no notebook stores. _sending.py is the other end.

import type { Engine } from "../../engine/api.ts";
import type { Folder } from "../../engine/folder.ts";
import { type ModelFile, unreadable } from "../../engine/model-file.ts";
import type { Translate } from "../../strings/translate.ts";
import type { Notice } from "../../ui/controls/notices.ts";
import { type Identity, Loadable } from "../element/models/loadable.ts";
import { progressOf } from "../element/models/notices.ts";
import { inMegabytes, type Transfer } from "../element/models/transfer.ts";
import type { Cell, ModelDescription, PieceReply, PieceRequest } from "./link.ts";

type Channel = Cell["model"];

interface Awaited {
  request: PieceRequest;
  take(reply: PieceReply, piece: DataView | undefined): void;
}

export class KernelModel extends Loadable {
  static readonly #byDescription = new Map<string, KernelModel>();

  readonly isAtHand = true;
  readonly #about: ModelDescription;
  /** The cells on the page that show it. One from a saved notebook never answers. */
  readonly #cells = new Set<Cell>();
  #answering: Channel | undefined;
  #awaited: Awaited | undefined;
  #stored: Blob | undefined;

  private constructor(about: ModelDescription) {
    super();
    this.#about = about;
  }

  /** `stored` is the file itself, if the notebook holds it. */
  static for(cell: Cell, about: ModelDescription, stored?: Blob): KernelModel {
    const key = JSON.stringify(about);
    const model = KernelModel.#byDescription.get(key) ?? new KernelModel(about);
    KernelModel.#byDescription.set(key, model);
    model.#stored = stored;
    model.#join(cell);
    return model;
  }

  get identity(): Identity {
    return this.info ?? { name: this.#about.name };
  }

  override open(): Promise<Engine | undefined> {
    return super.open(this.#about.precision);
  }

  /** A kernel that is busy cannot be told from one that is gone. */
  notice(t: Translate): Notice | undefined {
    const notice = progressOf(this, t);
    if (!notice?.offer || !this.transfer?.isStalled) return notice;
    const size = Object.values(this.#about.sizes).reduce((sum, each) => sum + each);
    return {
      text: t("kernelSilent", { name: this.#about.name, size: inMegabytes(size, t) }),
      offer: { label: t("goOnWithout"), take: notice.offer.take },
    };
  }

  protected async load(transfer: Transfer): Promise<Engine> {
    const { name, repository, isFolder, sizes } = this.#about;
    const folder: Folder = {
      name,
      address: name,
      origin: "disk",
      ...(repository && { repository }),
      open: async (file) => (Object.hasOwn(sizes, file) ? this.#open(file, transfer) : undefined),
      sizeOf: async (file) => sizes[file],
    };
    if (isFolder) return transfer.load("", { folder });
    if (this.#stored) return transfer.load(this.#stored);
    const file = this.#open(Object.keys(sizes)[0] ?? "", transfer);
    transfer.size = file.size;
    const stream = new ReadableStream<Uint8Array>({
      async pull(controller) {
        const piece = await file.next();
        if (piece) controller.enqueue(piece);
        else controller.close();
      },
    });
    return transfer.load(stream);
  }

  /** The next piece is on its way while one is being read. */
  #open(file: string, transfer: Transfer): ModelFile {
    const size = this.#about.sizes[file] ?? 0;
    let start = 0;
    const ask = async (): Promise<Uint8Array | undefined> =>
      start < size ? transfer.unlessCancelled(this.#piece({ file, start })) : undefined;
    let coming = ask();
    return {
      size,
      async next() {
        const piece = await coming;
        start += piece?.length ?? 0;
        coming = ask();
        // A load that fails meanwhile never asks for it.
        coming.catch(() => {});
        return piece;
      },
      close() {},
    };
  }

  #piece(request: PieceRequest): Promise<Uint8Array> {
    return new Promise((resolve, reject) => {
      const take: Awaited["take"] = ({ error }, piece) =>
        piece
          ? resolve(new Uint8Array(piece.buffer, piece.byteOffset, piece.byteLength))
          : reject(unreadable(this.#about.name, new Error(error)));
      this.#awaited = { request, take };
      this.#askAnyone();
    });
  }

  #askAnyone(): void {
    const all = new Set(Array.from(this.#cells, ({ model }) => model));
    for (const channel of this.#answering ? [this.#answering] : all) this.#ask(channel);
  }

  #ask(channel: Channel): void {
    try {
      if (this.#awaited && this.transfer) channel.send(this.#awaited.request);
    } catch {
      // Its kernel is gone, which the notice will say.
    }
  }

  #join(cell: Cell): void {
    const { model: channel, signal } = cell;
    const hear = (reply: PieceReply, [piece]: DataView[] = []): void => {
      const awaited = this.#awaited;
      if (reply.file !== awaited?.request.file || reply.start !== awaited.request.start) return;
      [this.#answering, this.#awaited] = [piece && channel, undefined];
      awaited.take(reply, piece);
    };
    channel.on("msg:custom", hear);
    this.#cells.add(cell);
    // The kernel that was answering may have been restarted.
    this.#answering = undefined;
    this.#ask(channel);
    signal.addEventListener("abort", () => {
      channel.off("msg:custom", hear);
      this.#cells.delete(cell);
      this.#answering = undefined;
      if (this.#cells.size > 0) this.#askAnyone();
      else {
        // The next cell starts afresh, and does not take over a load that is being cancelled.
        if (this.transfer) KernelModel.#byDescription.delete(JSON.stringify(this.#about));
        this.transfer?.cancel();
      }
    });
  }
}
