// Brings lanes to a length: those that sample round by round, and the others in one piece each.

import { hasModel } from "../sources/source.ts";
import { hasEnded } from "./ending.ts";
import { givenRun, reachOf } from "./given-run.ts";
import type { Steps } from "./jobs.ts";
import { kindOf } from "./lane-kind.ts";
import { lengthOf, taken } from "./run.ts";
import type { Stepper } from "./stepper.ts";
import { readTypedText } from "./typed-text.ts";
import { checked, sourceOf, type Track, validSettings, type Work } from "./work.ts";

/** A search shows its best beam after so many steps. Each time, its last tokens may change. */
const STEPS_BETWEEN_BEAMS = 16;

/** Where lanes grow: in the history, or in a preview. The work may change between two slices. */
export interface Growing {
  readonly stepper: Stepper;
  work(): Work;
  /** False if it is refused. */
  take(work: Work): boolean;
}

export const isTyped = ({ controls }: Track): boolean => kindOf(controls) === "typedText";
const isSearch = (lane: Track): boolean =>
  kindOf(lane.controls) === "beams" && sourceOf(lane).readsText;
const canDraw = ({ controls, run }: Track): boolean => !kindOf(controls) && !hasEnded(run);

/** A typed text has a length of its own. */
export const longestOf = (lanes: readonly Track[]): number =>
  Math.max(0, ...lanes.map((lane) => (isTyped(lane) ? 0 : reachOf(lane.run))));

/** Of those that sample. Infinite once they have all ended. */
export const shortestOf = (lanes: readonly Track[]): number =>
  Math.min(...lanes.filter(canDraw).map(({ run }) => lengthOf(run)));

/** The ids of a typed text that its lane has yet to score. */
export function unscoredOf(work: Work, lane: Track): Uint32Array {
  const text = checked(work, lane).settings?.typedText;
  if (text === undefined || !hasModel(sourceOf(lane))) return new Uint32Array();
  return readTypedText(lane.run.origin, text).ids.subarray(lengthOf(lane.run));
}

/** About how many times `grow` yields. */
export function stepsTo(work: Work, goalOf: (lane: Track) => number): number {
  const shortfallOf = (lane: Track): number => Math.max(0, goalOf(lane) - reachOf(lane.run));
  const ofGiven = work.lanes.map((lane) =>
    isSearch(lane) ? shortfallOf(lane) : unscoredOf(work, lane).length,
  );
  const rounds = Math.max(0, ...work.lanes.filter(canDraw).map(shortfallOf));
  return ofGiven.reduce((sum, each) => sum + each, rounds);
}

/** One more token in each lane that `isDue`. One lane's error leaves the whole round undrawn. */
function* drawRound(growing: Growing, isDue: (lane: Track) => boolean): Steps<boolean> {
  const { stepper } = growing;
  // Large models make their passes first: one for all the lanes of each.
  yield* stepper.prepare(...growing.work().lanes.flatMap((lane) => (isDue(lane) ? lane.run : [])));
  const work = growing.work();
  const lanes = work.lanes.map((lane) => {
    if (!isDue(lane)) return lane;
    const settings = validSettings(work, lane);
    const summary = stepper.summaryAfter(lane.run.origin, lane.run.tip, settings);
    return { ...lane, run: taken(lane.run, summary, settings) };
  });
  const isTaken = growing.take({ ...work, lanes });
  yield;
  return isTaken;
}

/** It gives up as soon as the lane has been changed. */
function* give(growing: Growing, lane: Track, reach: number): Steps<boolean> {
  const steps = givenRun(lane.run, validSettings(growing.work(), lane), reach, growing.stepper);
  for (let work = growing.work(); work.lanes.includes(lane); work = growing.work()) {
    const { done, value } = steps.next();
    if (done) {
      const lanes = work.lanes.map((each) => (each === lane ? { ...lane, run: value } : each));
      return growing.take({ ...work, lanes });
    }
    yield value;
  }
  return true;
}

/** Undefined once there is nothing left to do. */
function nextPiece(growing: Growing, goalOf: (lane: Track) => number): Steps<boolean> | undefined {
  const work = growing.work();
  const typed = work.lanes.find((lane) => unscoredOf(work, lane).length > 0);
  if (typed) return give(growing, typed, 0);
  const isShort = (lane: Track): boolean => reachOf(lane.run) < goalOf(lane);
  const least = shortestOf(work.lanes.filter(isShort));
  const reachFor = (lane: Track): number =>
    Math.min(goalOf(lane), reachOf(lane.run) + STEPS_BETWEEN_BEAMS);
  const search = work.lanes.find(
    (lane) => isSearch(lane) && isShort(lane) && reachFor(lane) <= least,
  );
  if (search) return give(growing, search, reachFor(search));
  const isDue = (lane: Track): boolean =>
    lengthOf(lane.run) === least && isShort(lane) && canDraw(lane);
  return least < Infinity ? drawRound(growing, isDue) : undefined;
}

/** Every typed text is scored too, whatever its goal. False if the work was refused. */
export function* grow(growing: Growing, goalOf: (lane: Track) => number): Steps<boolean> {
  for (let piece = nextPiece(growing, goalOf); piece; piece = nextPiece(growing, goalOf))
    if (!(yield* piece)) return false;
  return true;
}
