// Speculative runs that go on from a run's text.

import type { AnyEngine, Round } from "../engine/api.ts";
import { PAUSE, type Steps } from "./jobs.ts";
import type { Run } from "./run.ts";
import type { Settings } from "./settings.ts";
import type { Stepper } from "./stepper.ts";

const READ_AT_A_TIME = 4;

export interface Guessing {
  draft: AnyEngine;
  lookahead: number;
  count: number;
}

export const idsOf = ({ proposals, accepted, own }: Round): number[] =>
  [...proposals.slice(0, accepted), ...(own ? [own] : [])].map(({ id }) => id);

/** Yields once for each token. `onRound` also hears how many milliseconds the round took. */
export function* speculate(
  { origin, tip }: Run,
  settings: Settings,
  { draft, lookahead, count }: Guessing,
  stepper: Stepper,
  onRound: (round: Round, milliseconds: number) => void,
): Steps {
  yield* stepper.prefill(origin, tip);
  const { ids, params } = stepper.takeUp(origin, tip, settings);
  const { engine } = origin.source;
  const { mode, seed } = settings;
  const rounds = engine.speculateInSlices(draft, ids, mode, params, seed, count, { lookahead });
  while (draft.readAhead(ids, READ_AT_A_TIME) > 0) yield PAUSE;
  for (;;) {
    const start = performance.now();
    const { done, value } = rounds.next();
    if (done) return;
    onRound(value, performance.now() - start);
    for (const _ of idsOf(value)) yield;
  }
}
