import type { Until } from "../../workspace/actions/lanes.ts";
import { ALL_OFF, type Controls } from "../../workspace/controls.ts";
import { hasEnded } from "../../workspace/ending.ts";
import { pathTo, type Run, tokensOf } from "../../workspace/run.ts";
import { endsInLoop } from "./repeats.ts";

export const MANY = 200;

export type PresetName = "fourWays" | "noiseLanes" | "twoLanes";

/** Its lengths are in letters. */
interface Preset {
  lanes: Partial<Controls>[];
  count: number;
  until?: Until;
}

// All at temperature 1, so that the method is the only difference.
const PLAIN = { ...ALL_OFF, k: "8", p: "0.9" };

const isOver = (run: Run): boolean =>
  hasEnded(run) || endsInLoop(tokensOf(pathTo(run.tip)), run.origin.source);

export const PRESETS: Record<PresetName, Preset> = {
  fourWays: {
    lanes: ["greedy", "temperature", "top-k", "top-p"].map((mode) => ({ ...PLAIN, mode })),
    count: MANY,
    until: { most: 1000, isReached: ([greedy]) => !greedy || isOver(greedy.run) },
  },
  noiseLanes: { lanes: [{ noise: "0" }, { noise: "0.05" }], count: MANY },
  twoLanes: { lanes: [{}, {}], count: 0 },
};
