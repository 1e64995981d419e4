// Runs that share the prompt and advance together.

import { hasModel, type Source } from "../../sources/source.ts";
import type { Controls } from "../controls.ts";
import { hasEnded } from "../ending.ts";
import { reachOf, startOf } from "../given-run.ts";
import type { Steps } from "../jobs.ts";
import {
  type Growing,
  grow,
  isTyped,
  longestOf,
  shortestOf,
  stepsTo,
  unscoredOf,
} from "../lane-growth.ts";
import { kindOf } from "../lane-kind.ts";
import type { LaneSetup } from "../lane-list.ts";
import { laneSource, MODEL_NAMES } from "../model-choice.ts";
import { optionOf } from "../options.ts";
import { emptyRun, type Origin, type Run } from "../run.ts";
import { isSameSettings } from "../settings.ts";
import { readTypedText } from "../typed-text.ts";
import {
  checked,
  hasDraws,
  mapTracks,
  nearestSettings,
  sourceOf,
  type Track,
  type Work,
} from "../work.ts";
import type { Workspace } from "../workspace.ts";

/** How long the text was that an emptied lane is to be drawn back to. */
const lengthsOwed = new WeakMap<Origin, number>();
const owedTo = ({ run }: Track): number => lengthsOwed.get(run.origin) ?? 0;

/** It takes the main controls, changed by its own. */
export function newLane({ main }: Work, controls: Partial<Controls>, source?: Source): Track {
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
  const hasText = work.lanes.some(({ run }) => run.newest);
  return { ...work, lanes, earlierLanes: hasText ? work.lanes : work.earlierLanes };
}

/** Works that a job has been at. If one still lacks scores, that job was stopped or failed. */
const tried = new WeakSet<Work>();

function growingIn(workspace: Workspace, take: Growing["take"]): Growing {
  const work = (): Work => {
    tried.add(workspace.work);
    return workspace.work;
  };
  return { stepper: workspace.stepper, work, take };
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
  const growing = growingIn(workspace, (work) => workspace.enter(work, gesture));
  const lanes = (): readonly Track[] => workspace.work.lanes;
  const goesOn = (): boolean =>
    !!until && shortestOf(lanes()) < until.most && !until.isReached(lanes());
  function* rounds(): Steps {
    let goal = longestOf(lanes()) + count;
    while ((yield* grow(growing, () => goal)) && goesOn()) goal++;
  }
  workspace.message = undefined;
  const most = longestOf(lanes()) + (until?.most ?? count);
  return workspace.jobs.add(
    rounds(),
    stepsTo(workspace.work, () => most),
  );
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
    const last = lane.lastGoodSettings;
    // Without its model a sampled text stays, and says that it has other settings.
    const mustStay = source.problem && !kindOf(settings) && !kindOf(last);
    if (mustStay || isSameSettings(settings, last)) return lane;
    const old = before.lanes[index];
    if (old && isSameSettings(settings, old.lastGoodSettings)) return { ...lane, run: old.run };
    if (settings.typedText !== undefined && last.typedText !== undefined && hasModel(source)) {
      // A keystroke leaves the scores before it true.
      const { ids } = readTypedText(lane.run.origin, settings.typedText);
      return { ...lane, run: startOf(lane.run, ids, settings) };
    }
    // Its own text may have ended early, or have been typed.
    const peers = last.typedText === undefined ? work.lanes : work.lanes.toSpliced(index, 1);
    const length = Math.max(longestOf(peers), ...work.lanes.map(owedTo));
    if (length === 0 && !lane.run.tip) return lane;
    const run = emptyRun(source, prompt);
    lengthsOwed.set(run.origin, length);
    return { ...lane, run };
  });
  return lanes.every((lane, index) => lane === work.lanes[index]) ? work : { ...work, lanes };
}

/** Lanes that have sampled a text under the main seed take that seed as their own. */
export function withOwnSeeds(work: Work): Work {
  return mapTracks(work, (track) => {
    const { run, controls, lastGoodSettings: settings } = track;
    const follows = track !== work.main && run.tip && !kindOf(controls) && !controls.seed.trim();
    return follows ? { ...track, controls: { ...controls, seed: settings.seed } } : track;
  });
}

/** What follows from the present entry is part of it, and no entry of its own. */
function complete(workspace: Workspace, goalOf: (lane: Track) => number): Promise<unknown> {
  const growing = growingIn(workspace, (work) => {
    workspace.history.amend(work);
    return true;
  });
  return workspace.jobs.add(grow(growing, goalOf), stepsTo(workspace.work, goalOf));
}

/** One Undo brings back the setting that emptied them, and their text. */
export async function redrawLanes(workspace: Workspace): Promise<void> {
  const goalOf = (lane: Track): number =>
    checked(workspace.work, lane).settings && !sourceOf(lane).problem ? owedTo(lane) : 0;
  const isShort = (lane: Track): boolean =>
    !isTyped(lane) && reachOf(lane.run) < goalOf(lane) && !hasEnded(lane.run);
  if (workspace.work.lanes.some(isShort)) await complete(workspace, goalOf);
}

/** Empty runs that `fillLanes` has been at. If one is still empty, that job was stopped or failed. */
const filled = new WeakSet<Run>();

const isReady = (work: Work): boolean =>
  work.lanes.every((lane) => checked(work, lane).settings && !sourceOf(lane).problem);

/** Lanes that have drawn nothing get the length that the work states for them. */
export function fillLanes(workspace: Workspace): void {
  const { work } = workspace;
  const length = optionOf(work.options, "laneLength");
  const run = work.lanes.find((lane) => !isTyped(lane))?.run;
  if (length === 0 || !run || filled.has(run) || hasDraws(work.lanes) || !isReady(work)) return;
  filled.add(run);
  void complete(workspace, () => length);
}

/** Before the lanes are shown. Unless `isAsked`, it leaves other jobs alone, and what was stopped. */
export function scoreTypedTexts(workspace: Workspace, isAsked = false): void {
  const { work, jobs } = workspace;
  if (!isAsked && (jobs.progress !== undefined || tried.has(work))) return;
  if (work.lanes.some((lane) => unscoredOf(work, lane).length > 0))
    void complete(workspace, () => 0);
}

/** Lanes that have drawn nothing yet. */
export function setLanes(workspace: Workspace, all: readonly LaneSetup[]): void {
  const { work, library } = workspace;
  const lanes = all.map((setup) => {
    const own = Object.entries(setup).filter(
      ([name]) => !MODEL_NAMES.some((each) => each === name),
    );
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
  if (isReady(work)) await advanceLanes(workspace, 0, gesture);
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
