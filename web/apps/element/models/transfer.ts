// One loading of a model, which can be watched and cancelled.

import type { Engine, LoadOptions } from "../../../engine/api.ts";
import { loadModel } from "../../../engine/index.ts";
import type { Notice } from "../../../ui/feature.ts";
import { whole } from "../../../ui/numbers.ts";
import type { Translate } from "../../../ui/strings.ts";

const MILLISECONDS_BETWEEN_REPORTS = 100;

export const inMegabytes = (bytes: number, t: Translate): string =>
  t("megabytes", { count: whole(Math.max(1, Math.round(bytes / 1e6))) });

export class Transfer {
  loaded = 0;
  size: number | undefined;
  readonly #stop = new AbortController();
  readonly #onProgress: () => void;
  #nextReportAt = 0;

  constructor(onProgress: () => void) {
    this.#onProgress = onProgress;
  }

  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  cancel(): void {
    this.#stop.abort();
  }

  /** It cancels itself once the file is known to be larger than `most`. */
  async load(
    model: NonNullable<LoadOptions["model"]>,
    { most = Infinity, sha256 }: { most?: number; sha256?: string } = {},
  ): Promise<Engine> {
    const onProgress = (loaded: number, size: number | undefined): void => {
      [this.loaded, this.size] = [loaded, size ?? (this.size && Math.max(this.size, loaded))];
      if ((size ?? loaded) > most) this.cancel();
      if (performance.now() < this.#nextReportAt) return;
      this.#nextReportAt = performance.now() + MILLISECONDS_BETWEEN_REPORTS;
      this.#onProgress();
    };
    const { engine, hashed } = await loadModel({ model, signal: this.signal, onProgress }, sha256);
    // The tab's storage needs the hash at once, and must not hold up the page for it.
    await hashed();
    this.signal.throwIfAborted();
    return engine;
  }

  notice(text: string, t: Translate): Notice {
    const { loaded, size } = this;
    const done = inMegabytes(loaded, t);
    return {
      text,
      isBusy: true,
      progress: {
        share: size && loaded / size,
        text: size ? t("soFar", { done, size: inMegabytes(size, t) }) : "",
      },
      offer: { label: t("cancel"), take: () => this.cancel() },
    };
  }
}
