// Runs that share the prompt and advance together.

import type { Source } from "../../sources/source.ts";
import type { Controls } from "../controls.ts";
import { emptyRun, lengthOf, taken } from "../run.ts";
import { checked, hasDraws, newTrack, type Track, validSetup, type Work } from "../work.ts";
import type { Workspace } from "../workspace.ts";

/** It takes the main controls, changed by its own. */
function newLane({ main }: Work, controls: Partial<Controls>, source?: Source): Track {
  const { origin } = main.run;
  const run = emptyRun(source ?? origin.source, origin.prompt);
  return newTrack(run, { ...main.controls, seed: "", ...controls });
}

function withFreshLanes(work: Work, lanes: readonly Track[]): Work {
  return { ...work, lanes, earlierLanes: hasDraws(work.lanes) ? work.lanes : work.earlierLanes };
}

/** Draws until every lane is `count` past the longest. All of it is one entry, that of `gesture`. */
export function advanceLanes(
  workspace: Workspace,
  count: number,
  gesture: unknown = Symbol(),
): Promise<void> {
  const lengths = (): number[] => workspace.work.lanes.map(({ run }) => lengthOf(run));
  function* rounds(): Generator<void> {
    const goal = Math.max(...lengths()) + count;
    for (let least = Math.min(...lengths()); least < goal; least++) {
      const { work, stepper, history } = workspace;
      // One lane's error leaves the whole round undrawn.
      const lanes = work.lanes.map((lane) => {
        if (lengthOf(lane.run) > least) return lane;
        const setup = validSetup(work, lane);
        const step = stepper.stepAfter(lane.run.origin, lane.run.tip, setup);
        return { ...lane, run: taken(lane.run, step, setup) };
      });
      history.record({ ...work, lanes }, gesture);
      yield;
    }
  }
  workspace.message = undefined;
  const behind = Math.max(0, Math.max(...lengths()) - Math.min(...lengths()));
  return workspace.jobs.add(rounds(), count + behind);
}

/** The same preset twice in a row, as by a double click, is one entry. */
export function startLanes(
  workspace: Workspace,
  preset: readonly Partial<Controls>[],
  count: number,
): Promise<void> {
  const work = workspace.history.before(preset);
  const lanes = preset.map((controls) => newLane(work, controls));
  changeLanes(workspace, withFreshLanes(work, lanes), preset);
  return advanceLanes(workspace, count, preset);
}

function changeLanes(workspace: Workspace, work: Work, gesture?: unknown): void {
  workspace.jobs.stop();
  workspace.change(work, gesture);
}

/** The other lanes keep their text, and the new one catches up with them. */
async function bringIn(workspace: Workspace, lanes: readonly Track[]): Promise<void> {
  const gesture = Symbol();
  const work = { ...workspace.work, lanes };
  changeLanes(workspace, work, gesture);
  if (lanes.every((lane) => checked(work, lane).setup)) await advanceLanes(workspace, 0, gesture);
}

export function addLane(workspace: Workspace): Promise<void> {
  return bringIn(workspace, [...workspace.work.lanes, newLane(workspace.work, {})]);
}

export function setLaneModel(workspace: Workspace, index: number, model: Source): Promise<void> {
  const { work } = workspace;
  const lane = newLane(work, work.lanes[index]?.controls ?? {}, model);
  return bringIn(workspace, work.lanes.with(index, lane));
}

export function removeLane(workspace: Workspace, index: number): void {
  changeLanes(workspace, { ...workspace.work, lanes: workspace.work.lanes.toSpliced(index, 1) });
}

export function restartLanes(workspace: Workspace): void {
  const { work } = workspace;
  const lanes = work.lanes.map(({ controls, run }) => newLane(work, controls, run.origin.source));
  changeLanes(workspace, withFreshLanes(work, lanes));
}

export function restoreLanes(workspace: Workspace): void {
  const { work } = workspace;
  changeLanes(workspace, { ...work, lanes: work.earlierLanes, earlierLanes: work.lanes });
}
