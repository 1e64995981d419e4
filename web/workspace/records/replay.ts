// Draws every step of a record again, and finds the first that comes out otherwise.

import { describe, messageOf } from "../../engine/checks.ts";
import { type Draw, idIn, noteFigures, type Origin, type Run, remover, walk } from "../run.ts";
import type { Stepper } from "../stepper.ts";

export interface Verdict {
  identical: boolean;
  /** How many steps were replayed and matched. */
  steps: number;
  message: string;
  /** The first step that differs: its lane (0 for the main run) and number, from 1. */
  at?: { lane: number; step: number };
}

export const laneName = (index: number): string => String.fromCharCode(65 + index);

function findDifference(origin: Origin, draw: Draw, stepper: Stepper): string | undefined {
  const id = idIn(origin.source, draw);
  const recorded = (): string => describe(draw.token);
  if (id === undefined) return `the record has ${recorded()}, which is not in the vocabulary.`;
  try {
    const step = stepper.stepAfter(origin, draw.parent, draw.setup);
    noteFigures(draw, step, id);
    if (draw.forced || step.id === id) return undefined;
    const stage = remover(step, id);
    const drew = `seed ${draw.setup.seed} gives u = ${step.u.toFixed(4)}, which draws ${describe(step.token)}`;
    return `the record has ${recorded()}${stage ? `, which ${stage} removes` : ""}, but ${drew}.`;
  } catch (error) {
    return `its settings cannot be run. ${messageOf(error)}`;
  }
}

/** Yields after every step. `runs` is the main run, then the lanes. */
export function* replay(runs: readonly Run[], stepper: Stepper): Generator<void, Verdict> {
  let steps = 0;
  let forced = 0;
  let failure: Omit<Verdict, "steps" | "identical"> | undefined;
  for (const [lane, run] of runs.entries()) {
    const where = lane > 0 ? `Lane ${laneName(lane - 1)}: ` : "";
    const { problem } = run.origin.source;
    if (problem) {
      failure ??= { message: where + problem };
      continue;
    }
    for (const draw of walk(run)) {
      const difference = findDifference(run.origin, draw, stepper);
      const step = draw.depth + 1;
      if (difference)
        failure ??= { message: `${where}Step ${step} differs: ${difference}`, at: { lane, step } };
      if (!failure) steps++;
      if (draw.forced) forced++;
      yield;
    }
  }
  if (failure) return { identical: false, steps, ...failure };
  const byHand = forced > 0 ? ` (${forced} forced by hand)` : "";
  return {
    identical: true,
    steps,
    message: `Replayed ${steps} step${steps === 1 ? "" : "s"}${byHand}: identical.`,
  };
}
