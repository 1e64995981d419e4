// A run together with the controls for its next draw: the main one, or a lane.

import { type Controls, type Errors, readControls } from "./controls.ts";
import type { Run } from "./run.ts";
import type { Setup } from "./sources.ts";

export class Track {
  run: Run;
  controls: Controls;
  errors: Errors = {};
  /** Undefined while a control holds a bad value. */
  setup: Setup | undefined;
  lastGoodSetup: Setup = { mode: "greedy", params: {}, seed: "0" };

  constructor(run: Run, controls: Controls) {
    this.run = run;
    this.controls = controls;
  }

  /** A lane with a blank seed uses `sharedSeed`. */
  check(sharedSeed = ""): void {
    const seed = this.controls.seed.trim() || sharedSeed;
    ({ setup: this.setup, errors: this.errors } = readControls(
      { ...this.controls, seed },
      this.run.source,
    ));
    this.lastGoodSetup = this.setup ?? this.lastGoodSetup;
  }

  validSetup(): Setup {
    if (this.setup) return this.setup;
    throw new Error(Object.values(this.errors).join(" "));
  }
}
