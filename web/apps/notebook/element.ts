// The element of a cell. Its work lives in the kernel.

import { memo } from "../../base/memo.ts";
import type { Engine } from "../../engine/api.ts";
import { recordText, showRecord, verifyQuietly } from "../../workspace/actions/records.ts";
import { useDefaultModel, useSource } from "../../workspace/actions/sources.ts";
import { parseRecord } from "../../workspace/records/format.ts";
import { ManagedStep } from "../element/managed-step.ts";

export class CellStep extends ManagedStep {
  /** Hears of every render, once no job is running. */
  onRest: (() => void) | undefined;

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

  useOwnModel(engine: Engine): void {
    const { workspace, author } = this.started();
    workspace.library.makeDefault("", engine);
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

  protected override updated(): void {
    if (this.widget?.workspace.jobs.progress === undefined) this.onRest?.();
  }
}
