// What each file in this folder gives. It prints what the trace says, and works nothing out.

import type { TemplateResult } from "lit";
import type { StageName, StageResult } from "../../engine/api.ts";

/** The token that formulas are worked for, with its probability on either side of the stage. */
export interface Subject {
  id: number;
  before: number;
  after: number;
}

export interface StagePage<Name extends StageName> {
  /** The formulas that hold of the whole table. */
  rule?(stage: StageResult<Name>): TemplateResult[];
  /** Those for one token that was still in play. */
  worked(stage: StageResult<Name>, token: Subject): TemplateResult[];
  /** Lines that change the logits `x`, and set a removed token's to minus infinity. */
  numpy(stage: StageResult<Name>): string[];
}
