// One loading of a model or an add-on, which can be watched and cancelled.

import type { Engine, LoadOptions, Precision } from "../../../engine/api.ts";
import type { Download } from "../../../engine/folder.ts";
import { type Keeping, loadModel } from "../../../engine/index.ts";
import type { Translate } from "../../../strings/translate.ts";
import type { Notice } from "../../../ui/controls/notices.ts";
import { whole } from "../../../ui/text/numbers.ts";

const MILLISECONDS_BETWEEN_REPORTS = 100;
const STALL_MILLISECONDS = 5000;

export const inMegabytes = (bytes: number, t: Translate): string =>
  t("megabytes", { count: whole(Math.max(1, Math.round(bytes / 1e6))) });

/** It cancels itself once the file is known to be larger than `most`. */
type Options = Keeping & Pick<LoadOptions, "hub" | "precision"> & { most?: number };

export class Transfer {
  readonly precision: Precision;
  /** Of what it has loaded: the hash as published, and what came from the hub. */
  filesHash: string | undefined;
  download: Download | undefined;
  loaded = 0;
  isStalled = false;
  size: number | undefined;
  readonly #stop = new AbortController();
  readonly signal = this.#stop.signal;
  readonly #onProgress: () => void;
  #nextReportAt = 0;
  #stallTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(onProgress: () => void, precision: Precision = "published") {
    this.precision = precision;
    this.#onProgress = onProgress;
    this.#expectMore();
  }

  cancel(): void {
    this.#stop.abort();
  }

  /** For a wait that takes no signal. Rejects as soon as this is cancelled. */
  unlessCancelled<Result>(waiting: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.signal.addEventListener("abort", () => reject(this.signal.reason));
      waiting.then(resolve, reject);
    });
  }

  async load(
    model: NonNullable<LoadOptions["model"]>,
    { most = Infinity, hub, precision = this.precision, ...keeping }: Options = {},
  ): Promise<Engine> {
    const onProgress = (loaded: number, size: number | undefined): void => {
      [this.loaded, this.size] = [loaded, size ?? (this.size && Math.max(this.size, loaded))];
      this.#expectMore();
      if ((size ?? loaded) > most) this.cancel();
      if (performance.now() < this.#nextReportAt) return;
      this.#nextReportAt = performance.now() + MILLISECONDS_BETWEEN_REPORTS;
      this.#onProgress();
    };
    const { engine, hashed, filesHash, download } = await loadModel(
      { model, precision, ...(hub && { hub }), signal: this.signal, onProgress },
      keeping,
    );
    clearTimeout(this.#stallTimer);
    // The tab's storage needs the hash at once, and must not hold up the page for it.
    await hashed();
    this.signal.throwIfAborted();
    [this.filesHash, this.download] = [filesHash(), download];
    return engine;
  }

  notice(text: string, t: Translate): Notice {
    const { loaded, size } = this;
    const done = inMegabytes(loaded, t);
    return {
      text: this.isStalled ? `${text} ${t("stalled")}` : text,
      isBusy: true,
      progress: {
        share: size && loaded / size,
        text: size ? t("soFar", { done, size: inMegabytes(size, t) }) : "",
      },
      offer: { label: t("cancel"), take: () => this.cancel() },
    };
  }

  #expectMore(): void {
    clearTimeout(this.#stallTimer);
    this.isStalled = false;
    this.#stallTimer = setTimeout(() => {
      this.isStalled = true;
      this.#onProgress();
    }, STALL_MILLISECONDS);
  }
}
