// What side-by-side runs are compared on.

import type { Step } from "../engine/api.ts";
import type { Draw, Run } from "./run.ts";
import { remover } from "./run.ts";

/** Shorter stretches, such as "The cat said, ", come twice in any story. */
const SHORTEST_REPEAT = 20;

/** The index of the first token that differs, if the runs have parted. */
export function partingIndex(a: readonly string[], b: readonly string[]): number | undefined {
  const index = a.findIndex((token, i) => i < b.length && token !== b[i]);
  return index < 0 ? undefined : index;
}

export interface Side {
  lane: number;
  run: Run;
  draw: Draw;
  step: Step;
}

export type Cause =
  | { kind: "seed" | "model" | "ranges" }
  | {
      kind: "removed";
      stage: NonNullable<ReturnType<typeof remover>>;
      token: string;
      lane: number;
    };

export interface Parting {
  index: number;
  sides: [Side, Side];
  cause: Cause;
}

function causeOf(a: Side, b: Side): Cause {
  if (a.run.source.engine !== b.run.source.engine) {
    return { kind: "model" };
  }
  if (a.step.u !== b.step.u) return { kind: "seed" };
  for (const [side, other] of [
    [a, b],
    [b, a],
  ] as const) {
    const stage = remover(side.step, side.run.source.idOf(other.draw.token));
    if (stage) return { kind: "removed", stage, token: other.draw.token, lane: side.lane };
  }
  return { kind: "ranges" };
}

/** Where two of the runs part, and why. */
export function findParting(
  runs: readonly Run[],
  first: number,
  second: number,
): Parting | undefined {
  const index = partingIndex(runs[first]?.tokens ?? [], runs[second]?.tokens ?? []);
  if (index === undefined) return undefined;
  const side = (lane: number): Side => {
    const run = runs[lane] as Run;
    const draw = run.path[index] as Draw;
    return { lane, run, draw, step: run.stepAt(draw, draw.setup) };
  };
  const sides: [Side, Side] = [side(first), side(second)];
  return { index, sides, cause: causeOf(...sides) };
}

/** For each token, whether it lies in a stretch that came up before. */
export function findRepeats(tokens: readonly string[]): boolean[] {
  const repeated = tokens.map(() => false);
  const seen = new Set<string>();
  for (let end = SHORTEST_REPEAT; end <= tokens.length; end++) {
    const stretch = tokens.slice(end - SHORTEST_REPEAT, end).join("\0");
    if (seen.has(stretch)) repeated.fill(true, end - SHORTEST_REPEAT, end);
    seen.add(stretch);
  }
  return repeated;
}
