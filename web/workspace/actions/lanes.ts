// Runs that share the prompt and advance together.

import type { Source } from "../../sources/source.ts";
import type { Controls } from "../controls.ts";
import { hasEnded } from "../ending.ts";
import type { Steps } from "../jobs.ts";
import type { LaneSetup } from "../lane-list.ts";
import { laneSource } from "../model-choice.ts";
import { emptyRun, lengthOf, type Origin, taken } from "../run.ts";
import { isSameSettings } from "../settings.ts";
import type { Stepper } from "../stepper.ts";
import {
  checked,
  hasDraws,
  nearestSettings,
  sourceOf,
  type Track,
  validSettings,
  type Work,
} from "../work.ts";
import type { Workspace } from "../workspace.ts";

/** How long the text was that an emptied lane is to be drawn back to. */
const lengthsOwed = new WeakMap<Origin, number>();
const owedTo = ({ run }: Track): number => lengthsOwed.get(run.origin) ?? 0;

/** It takes the main controls, changed by its own. */
function newLane({ main }: Work, controls: Partial<Controls>, source?: Source): Track {
  const { origin } = main.run;
  const run = emptyRun(source ?? origin.source, origin.prompt);
  return { ...main, run, controls: { ...main.controls, seed: "", ...controls } };
}

/** Lanes like those, with their controls and models, that have drawn nothing yet. */
export function withLanesLike(work: Work, lanes: readonly Track[]): Work {
  return withFreshLanes(
    work,
    lanes.map((lane) => newLane(work, lane.controls, sourceOf(lane))),
  );
}

function withFreshLanes(work: Work, lanes: readonly Track[]): Work {
  return { ...work, lanes, earlierLanes: hasDraws(work.lanes) ? work.lanes : work.earlierLanes };
}

/** One more token in each lane that `isDue`. One lane's error leaves the whole round undrawn. */
function afterRound(work: Work, stepper: Stepper, isDue: (lane: Track) => boolean): Work {
  const lanes = work.lanes.map((lane) => {
    if (!isDue(lane) || hasEnded(lane.run)) return lane;
    const settings = validSettings(work, lane);
    const summary = stepper.summaryAfter(lane.run.origin, lane.run.tip, settings);
    return { ...lane, run: taken(lane.run, summary, settings) };
  });
  return { ...work, lanes };
}

/** Large models make their passes for a round first: one for all the lanes of each. */
function prepareRound({ work, stepper }: Workspace, isDue: (lane: Track) => boolean): Steps {
  const due = work.lanes.filter((lane) => isDue(lane) && !hasEnded(lane.run));
  return stepper.prepare(...due.map(({ run }) => run));
}

/** Lanes go on past their count, up to `most` steps, until this is true of them. */
export interface Until {
  most: number;
  isReached(lanes: readonly Track[]): boolean;
}

/** Draws until every lane is `count` past the longest. All of it is one entry, that of `gesture`. */
export function advanceLanes(
  workspace: Workspace,
  count: number,
  gesture: unknown = Symbol(),
  until?: Until,
): Promise<void> {
  const lengths = (): number[] => workspace.work.lanes.map(({ run }) => lengthOf(run));
  // Infinite once every lane has ended.
  const shortest = (): number =>
    Math.min(...workspace.work.lanes.map(({ run }) => (hasEnded(run) ? Infinity : lengthOf(run))));
  function* rounds(): Steps {
    const goal = Math.max(...lengths()) + count;
    const goesOn = (least: number): boolean =>
      least < goal || (!!until && least < until.most && !until.isReached(workspace.work.lanes));
    for (let least = shortest(); goesOn(least); least = shortest()) {
      const isDue = ({ run }: Track): boolean => lengthOf(run) === least;
      yield* prepareRound(workspace, isDue);
      if (!workspace.enter(afterRound(workspace.work, workspace.stepper, isDue), gesture)) return;
      yield;
    }
  }
  workspace.message = undefined;
  const behind = Math.max(0, Math.max(...lengths()) - Math.min(...lengths()));
  return workspace.jobs.add(rounds(), (until?.most ?? count) + behind);
}

/** The same preset twice in a row, as by a double click, is one entry. */
export async function startLanes(
  workspace: Workspace,
  preset: readonly Partial<Controls>[],
  count: number,
  until?: Until,
): Promise<void> {
  const before = workspace.history.before(preset);
  const work = withFreshLanes(
    before,
    preset.map((controls) => newLane(before, controls)),
  );
  if (changeLanes(workspace, work, preset)) await advanceLanes(workspace, count, preset, until);
}

/**
 * Empties each lane whose settings are no longer those of its text, for `redrawLanes` to fill. One
 * that is back at its settings in `before` gets that text again.
 */
export function withTrueLanes(work: Work, before: Work): Work {
  const lanes = work.lanes.map((lane, index) => {
    const settings = nearestSettings(work, lane);
    const { source, prompt } = lane.run.origin;
    if (source.problem || isSameSettings(settings, lane.lastGoodSettings)) return lane;
    const old = before.lanes[index];
    if (old && isSameSettings(settings, old.lastGoodSettings)) return { ...lane, run: old.run };
    const length = Math.max(lengthOf(lane.run), owedTo(lane));
    if (length === 0) return lane;
    const run = emptyRun(source, prompt);
    lengthsOwed.set(run.origin, length);
    return { ...lane, run };
  });
  return lanes.every((lane, index) => lane === work.lanes[index]) ? work : { ...work, lanes };
}

/** It is part of the entry that emptied them, so one Undo brings back setting and text. */
export async function redrawLanes(workspace: Workspace): Promise<void> {
  const shortfallOf = (lane: Track): number =>
    checked(workspace.work, lane).settings && !hasEnded(lane.run)
      ? owedTo(lane) - lengthOf(lane.run)
      : 0;
  const shortfall = (): number => Math.max(0, ...workspace.work.lanes.map(shortfallOf));
  const isDue = (lane: Track): boolean => shortfallOf(lane) > 0;
  function* rounds(): Steps {
    while (shortfall() > 0) {
      yield* prepareRound(workspace, isDue);
      const { work, stepper, history } = workspace;
      history.amend(afterRound(work, stepper, isDue));
      yield;
    }
  }
  if (shortfall() > 0) await workspace.jobs.add(rounds(), shortfall());
}

/** Lanes that have drawn nothing yet. */
export function setLanes(workspace: Workspace, all: readonly LaneSetup[]): void {
  const { work, library } = workspace;
  const lanes = all.map((setup) => {
    const own = Object.entries(setup).filter(([name]) => name in work.main.controls);
    return newLane(work, Object.fromEntries(own), laneSource(library, work.main, setup));
  });
  changeLanes(workspace, withFreshLanes(work, lanes));
}

function changeLanes(workspace: Workspace, work: Work, gesture?: unknown): boolean {
  workspace.jobs.stop();
  return workspace.change(work, gesture);
}

/** The other lanes keep their text, and the new one catches up with them. */
async function bringIn(workspace: Workspace, lanes: readonly Track[]): Promise<void> {
  const gesture = Symbol();
  const work = { ...workspace.work, lanes };
  if (!changeLanes(workspace, work, gesture)) return;
  if (lanes.every((lane) => checked(work, lane).settings && !sourceOf(lane).problem))
    await advanceLanes(workspace, 0, gesture);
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
  changeLanes(workspace, withLanesLike(workspace.work, workspace.work.lanes));
}

export function restoreLanes(workspace: Workspace): void {
  const { work } = workspace;
  changeLanes(workspace, { ...work, lanes: work.earlierLanes, earlierLanes: work.lanes });
}
