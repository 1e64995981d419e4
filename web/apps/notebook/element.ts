// The element of a cell. Its work lives in the kernel.

import { memo } from "../../base/memo.ts";
import { message, messageOf } from "../../strings/message.ts";
import { statusArea } from "../../ui/controls/notices.ts";
import type { Render } from "../../ui/feature.ts";
import { recordText, showRecord, verifyQuietly } from "../../workspace/actions/records.ts";
import { useDefaultModel, useSource } from "../../workspace/actions/sources.ts";
import { parseRecord } from "../../workspace/records/format.ts";
import { ManagedStep } from "../element/managed-step.ts";
import type { Widget } from "../element/widget.ts";
import type { KernelModel } from "./kernel-model.ts";

export class CellStep extends ManagedStep {
  /** Hears of every render, once no job is running. */
  onRest: (() => void) | undefined;

  /** While it is on its way, nothing else is shown. */
  #awaited: KernelModel | undefined;
  readonly #versionOf = memo((_work: object, _answers: number) => ({}));

  /** Another object whenever the work has changed. */
  get work(): object {
    const { work, sheets } = this.started().workspace;
    return this.#versionOf(work, sheets.version);
  }

  /** It only names its texts, since a notebook saves it unasked. */
  get record(): string {
    return recordText(this.started().workspace);
  }

  /** If it does not arrive, no other model stands in for it. */
  async useOwnModel(model: KernelModel): Promise<void> {
    const { workspace, author, update } = this.started();
    const { name } = model.identity;
    this.#awaited = model;
    update();
    await this.updateComplete;
    this.style.visibility = "";
    const outcome = await model.open().catch(messageOf);
    this.style.visibility = "hidden";
    this.#awaited = undefined;
    workspace.library.makeDefault(name, outcome ?? message("modelNotSent", { name }));
    workspace.asAuthor(() => useDefaultModel(workspace, author.attributes.prompt));
  }

  /** Not as a typed table's text, which could not hold a real vocabulary. */
  useLogits(tokens: string[], values: number[]): void {
    const { workspace } = this.started();
    const source = workspace.library.table({ tokens, values, reading: "logits" });
    workspace.asAuthor(() => useSource(workspace, source));
  }

  /** Takes up work from before a reload, or from another view of the same widget. */
  resume(record: string): void {
    const { workspace } = this.started();
    workspace.asAuthor(() => showRecord(workspace, parseRecord(record)));
    void verifyQuietly(workspace);
  }

  /** What has been done so far is the author's set-up, and nothing to undo. */
  settle(): void {
    const { workspace, author, update } = this.started();
    author.initialWork = workspace.work;
    workspace.history.restore({ states: [workspace.work], at: 0 });
    update();
  }

  complain(error: unknown): void {
    this.started().workspace.report(error);
  }

  protected override startRole(widget: Widget): () => Render {
    const prepare = super.startRole(widget);
    return () => {
      if (!this.#awaited) return prepare();
      const notice = this.#awaited.notice(widget.t);
      return () => statusArea(notice ? [notice] : []);
    };
  }

  protected override updated(): void {
    if (this.widget?.workspace.jobs.progress === undefined) this.onRest?.();
  }
}
