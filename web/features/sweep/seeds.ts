import { LARGEST_SEED } from "../../engine/limits.ts";
import { newDraw, type Run } from "../../workspace/run.ts";
import type { Setup } from "../../workspace/setup.ts";
import type { Stepper } from "../../workspace/stepper.ts";

const SEEDS = 20;
const LENGTH = 24;
export const SWEEP_STEPS = SEEDS * LENGTH;

export interface SweepNode {
  token: string;
  seeds: string[];
  children: SweepNode[];
}

/** Continues the run's text under the setup's seed and the 19 after it. Yields after each step. */
export function* sweepSeeds(
  run: Run,
  first: Setup,
  stepper: Stepper,
): Generator<void, SweepNode[]> {
  const roots: SweepNode[] = [];
  for (let i = 0; i < SEEDS; i++) {
    const setup = { ...first, seed: String((BigInt(first.seed) + BigInt(i)) & LARGEST_SEED) };
    let [last, siblings] = [run.tip, roots];
    for (let left = LENGTH; left > 0; left--) {
      const { id, token } = stepper.stepAfter(run.origin, last, setup);
      const node = siblings.find((old) => old.token === token) ?? {
        token,
        seeds: [],
        children: [],
      };
      if (node.seeds.push(setup.seed) === 1) siblings.push(node);
      last = newDraw(last, last, { id, token, setup, forced: false });
      siblings = node.children;
      yield;
    }
  }
  return roots;
}
