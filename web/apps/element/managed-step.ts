// A <token-step> inside a program of ours, which holds the work itself and can hand over an engine.

import type { Engine } from "../../engine/api.ts";
import type { Corpus } from "../../sources/corpus.ts";
import { FORMAT, type RunRecord, writeRecord } from "../../workspace/records/format.ts";
import { pathTo } from "../../workspace/run.ts";
import { TokenStep } from "./token-step.ts";

export class ManagedStep extends TokenStep {
  /** Makes it one of the models that a record can use. */
  addModel(engine: Engine): void {
    const { workspace, author } = this.started();
    workspace.library.add(engine);
    author.relink();
  }

  /** The same for a text. */
  addCorpus(corpus: Corpus): void {
    this.started().workspace.library.corpora.add(corpus);
  }

  /**
   * Opens a submission's runs without its assignment, whose card would give the student's own view
   * of them, and without any text that it holds. `fault.step` counts from 1.
   */
  async showRuns(
    { version, prompt, main, lanes }: RunRecord,
    fault?: { step?: number | undefined },
  ): Promise<void> {
    const record = writeRecord({ format: FORMAT, version, prompt, main, lanes });
    const replayed = await this.openRecord(record);
    if (!replayed || !fault) return;
    const { workspace } = this.started();
    // A run can replay and still not be the task's.
    if (replayed.identical) workspace.message = undefined;
    const path = pathTo(workspace.run.tip);
    workspace.inspect(path[(fault.step ?? path.length) - 1]);
  }

  /** Nothing goes into the tab's storage, and the page's address is not its own. */
  protected override startPersistence(): void {}
}
