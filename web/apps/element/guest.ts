// A <token-step> inside a program of ours, which holds the work itself and can hand over an engine.

import type { Engine } from "../../engine/api.ts";
import { TokenStep } from "./token-step.ts";

export class GuestStep extends TokenStep {
  /** Makes it one of the models that a record can use. */
  addModel(engine: Engine): void {
    const widget = this.started();
    widget.workspace.library.add(engine);
    widget.relink();
  }

  /** Nothing goes into the tab's storage, and the page's address is not its own. */
  protected override startContinuity(): undefined {
    return undefined;
  }
}
