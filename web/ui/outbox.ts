// What a reader saves or copies also shows as text, since hosts may deny the clipboard, and a
// sandbox blocks a download without any sign.

import { html, nothing, type TemplateResult } from "lit";
import { download } from "./download.ts";
import type { Host } from "./feature.ts";
import { selectable } from "./pieces.ts";

export interface Output {
  label: string;
  text: string;
}

export class Outbox {
  last: Output | undefined;
  readonly #host: Host;

  constructor(host: Host) {
    this.#host = host;
  }

  save(file: string, type: string, text: string): void {
    download(file, type, text);
    this.#show(this.#host.t("downloaded", { file }), text);
  }

  async copy(make: () => string): Promise<void> {
    let text: string | undefined;
    try {
      text = make();
      await navigator.clipboard.writeText(text);
      this.#show(this.#host.t("copied"), text);
    } catch (error) {
      if (text === undefined) this.#host.workspace.report(error);
      else this.#show(this.#host.t("notCopied"), text);
    }
  }

  #show(label: string, text: string): void {
    this.last = { label, text };
    this.#host.update();
  }
}

export const outputView = (id: string, output: Output | undefined, rows = 5): TemplateResult =>
  html`${output ? selectable(id, output.label, output.text, rows) : nothing}
    <p class="unseen" role="status">${output?.label}</p>`;
