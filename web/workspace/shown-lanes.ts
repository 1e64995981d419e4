// What Compare shows before its lanes have drawn anything: their first tokens, or without lanes two
// examples. It is no part of the work, so to look at it changes nothing.

import { memo, memoFor } from "../base/memo.ts";
import { isQuick, tokensFor } from "../sources/source.ts";
import { advanceLanes, newLane } from "./actions/lanes.ts";
import { Basis } from "./basis.ts";
import { Jobs } from "./jobs.ts";
import { grow, isTyped, longestOf } from "./lane-growth.ts";
import { optionOf } from "./options.ts";
import { hasDraws, settled, sourceOf, type Track, type Work } from "./work.ts";
import type { Workspace } from "./workspace.ts";

const LETTERS = 160;
const TOKENS_IF_SLOW = 8;

function lengthFor(lanes: readonly Track[]): number {
  const lengths = lanes
    .map(sourceOf)
    .map((source) => (isQuick(source) ? tokensFor(source, LETTERS) : TOKENS_IF_SLOW));
  return Math.min(...lengths);
}

/** Greedy beside the reader's own method, or else the first pair that the locks allow. */
function examplesFor(workspace: Workspace): Work {
  const { work } = workspace;
  const { mode, seed } = work.main.controls;
  const methods = [{ mode: "greedy" }, mode === "greedy" ? { mode: "top-p" } : {}];
  const [usual, ...others] = [methods, [{}, { seed: seed === "1" ? "2" : "1" }], [{}, {}]].map(
    (pair) => settled({ ...work, lanes: pair.map((controls) => newLane(work, controls)) }),
  ) as [Work, ...Work[]];
  return [usual, ...others].find((each) => !workspace.lockBrokenBy(each)) ?? usual;
}

class LanePreview {
  readonly #workspace: Workspace;
  readonly #jobs: Jobs;
  #made: { basis: Basis; work: Work } | undefined;

  /** Typed texts are scored in the work itself. */
  readonly #merged = memo((own: readonly Track[], previewed: readonly Track[]) => {
    const rest = [...previewed];
    return [...own.map((lane) => (isTyped(lane) ? lane : (rest.shift() ?? lane))), ...rest];
  });

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    const onProgress = (): unknown =>
      this.#jobs.progress === undefined && workspace.listener.changed();
    // Advance meets the same error, and reports it.
    const isHeldBack = (): boolean => workspace.jobs.progress !== undefined;
    this.#jobs = new Jobs(onProgress, () => {}, isHeldBack);
  }

  /** The lanes as far as they have come. Undefined if the work's own have drawn, or are about to. */
  get lanes(): readonly Track[] | undefined {
    const { lanes, options } = this.#workspace.work;
    const fillThemselves = optionOf(options, "laneLength") > 0 || lanes.every(isTyped);
    if (hasDraws(lanes) || (lanes.length > 0 && fillThemselves)) {
      this.#jobs.stop();
      this.#made = undefined;
      return undefined;
    }
    const made = this.#made?.basis.isFresh ? this.#made : this.#start();
    return this.#merged(lanes, made.work.lanes);
  }

  #start(): { work: Work } {
    const workspace = this.#workspace;
    const untyped = (): Track[] => workspace.work.lanes.filter((lane) => !isTyped(lane));
    const basis = new Basis(() => {
      const { main, lanes } = workspace.work;
      const { source, prompt } = main.run.origin;
      // A source changes in place when its model is freed.
      const problems = [main, ...lanes].map((track) => sourceOf(track).problem);
      return [source, prompt, main.controls, ...untyped(), ...problems];
    });
    const own = { ...workspace.work, lanes: untyped() };
    const made = { basis, work: own.lanes.length > 0 ? own : examplesFor(workspace) };
    const length = lengthFor(made.work.lanes);
    const take = (work: Work): boolean => {
      made.work = work;
      return basis.isFresh;
    };
    this.#made = made;
    this.#jobs.stop();
    const steps = grow({ stepper: workspace.stepper, work: () => made.work, take }, () => length);
    void this.#jobs.add(steps, Infinity);
    return made;
  }
}

export const previewOf = memoFor((workspace: Workspace) => new LanePreview(workspace));

/** The work's own lanes go on from where they are. The examples join it first, with their text. */
export async function advanceShown(workspace: Workspace, count: number): Promise<void> {
  const { work } = workspace;
  const lanes = work.lanes.length === 0 && previewOf(workspace).lanes;
  if (!lanes) return advanceLanes(workspace, count);
  const gesture = Symbol();
  if (workspace.change({ ...work, lanes }, gesture) && lanes.every(({ run }) => run.tip))
    await advanceLanes(workspace, count + lengthFor(lanes) - longestOf(lanes), gesture);
  else if (count > 0) await advanceLanes(workspace, count, gesture);
}
