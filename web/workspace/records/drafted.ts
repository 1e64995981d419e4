// Checks the draws that speculative decoding made, by making its rounds again.

import { worded } from "../../base/messages.ts";
import { describe, messageOf } from "../../engine/checks.ts";
import type { Library } from "../../sources/library.ts";
import { PAUSE, type Steps } from "../jobs.ts";
import { childrenIn, type Draw, idIn, type Run, walk } from "../run.ts";
import { sameSetup } from "../setup.ts";
import { idsOf, speculate } from "../speculation.ts";
import type { Stepper } from "../stepper.ts";

/** If so, the shipped draft is worth fetching. If that fails too, the replay names the one it needs. */
export const lacksDraft = (runs: readonly Run[], library: Library): boolean =>
  runs.some((run) =>
    [...walk(run)].some(({ setup: { draft } }) => draft && !library.draftWith(draft.sha256)),
  );

/** It must be given each draw before its children. */
export class DraftedDraws {
  readonly #run: Run;
  readonly #stepper: Stepper;
  readonly #library: Library;
  /** For each draw, what its speculative run gave. */
  readonly #expected = new Map<Draw | undefined, number[]>();

  constructor(run: Run, stepper: Stepper, library: Library) {
    this.#run = run;
    this.#stepper = stepper;
    this.#library = library;
  }

  /** Why the draw is not what its draft gives, if it is not. */
  *differenceIn(draw: Draw): Steps<string | undefined> {
    const { setup, depth, parent } = draw;
    if (!setup.draft) return undefined;
    const { name, sha256, lookahead, start } = setup.draft;
    const draft = this.#library.draftWith(sha256);
    if (!draft) return worded("stepNoDraft", { name: describe(name) });
    const goesOn = parent && sameSetup(parent.setup, setup);
    const ids = (goesOn && this.#expected.get(parent)) || [];
    this.#expected.set(draw, ids);
    try {
      const guessing = { draft, lookahead, count: depth === start ? this.#lengthFrom(draw) : 0 };
      const rounds = speculate(
        { ...this.#run, tip: parent },
        setup,
        guessing,
        this.#stepper,
        (round) => ids.push(...idsOf(round)),
      );
      if (depth === start) for (const _ of rounds) yield PAUSE;
    } catch (error) {
      return `${worded("stepCannotRun")} ${messageOf(error)}`;
    }
    const isSame = ids[depth - start] === idIn(this.#run.origin.source, draw);
    return isSame ? undefined : worded("stepNotDrafted", { token: describe(draw.token) });
  }

  #lengthFrom(first: Draw): number {
    const childrenOf = childrenIn(this.#run.newest);
    let length = 0;
    for (let level = [first]; level.length > 0; length++) {
      level = level
        .flatMap((draw) => childrenOf(draw))
        .filter(({ setup }) => sameSetup(setup, first.setup));
    }
    return length;
  }
}
