// Drawing, forcing and moving about in the main run.

import type { Step } from "../../engine/api.ts";
import type { Controls } from "../controls.ts";
import { endingOf, trackHasEnded } from "../ending.ts";
import type { Steps } from "../jobs.ts";
import type { Options } from "../options.ts";
import { type Draw, idIn, pathTo, type Run, taken } from "../run.ts";
import type { Drafting } from "../settings.ts";
import { checked, sourceOf, type Track, validSettings, type Work, withRun } from "../work.ts";
import type { Workspace } from "../workspace.ts";
import { withControls } from "./controls.ts";
import { redrawLanes, withOwnSeeds } from "./lanes.ts";
import { tableError } from "./tables.ts";

export const MOST_STEPS_TO_A_CHOICE = 100;
/** A favourite with this chance makes no real choice, however many others are kept. */
const NEAR_CERTAINTY = 0.99;

/** The step that the next draw will take. */
export function nextStep({ work, run, stepper }: Workspace): Step {
  return stepper.stepAfter(run.origin, run.tip, validSettings(work, work.main));
}

export const canDraw = (work: Work): boolean =>
  !!checked(work, work.main).settings &&
  !sourceOf(work.main).problem &&
  !tableError(work) &&
  !trackHasEnded(work.main);

/** Without a `gesture`, each token is an entry of its own, so that Undo steps back one at a time. */
export function drawOne(workspace: Workspace, gesture?: unknown): Step {
  const { work, run } = workspace;
  const step = nextStep(workspace);
  // No control has changed, so there is nothing for `change` to settle.
  workspace.enter(withRun(work, taken(run, step, validSettings(work, work.main))), gesture);
  workspace.inspect(workspace.run.tip, step);
  workspace.listener.drew(step);
  return step;
}

/** False if the text has ended. */
export function* readyToDraw({ stepper, run, work }: Workspace): Steps<boolean> {
  yield* stepper.prefill(run.origin, run.tip);
  return !trackHasEnded(work.main);
}

/** Whether the text can go on only without its pattern. */
export function isPatternSpent({ run, lastGoodSettings: settings }: Track): boolean {
  const { pattern } = settings.params;
  return !!pattern && !!run.tip && !!endingOf(run, { ...settings, params: { pattern } });
}

/** Draws one token past an ending. */
export function goOn(workspace: Workspace): Promise<void> {
  function* steps(): Steps {
    yield* readyToDraw(workspace);
    if (isPatternSpent(workspace.work.main))
      workspace.change(withControls(workspace, { pattern: "" }));
    drawOne(workspace);
  }
  workspace.message = undefined;
  return workspace.jobs.add(steps(), 1);
}

/** Resolves to true if it drew them all, with no ending and no step that `isLast`. */
export async function draw(
  workspace: Workspace,
  most: number,
  isLast = (_: Step) => false,
): Promise<boolean> {
  let count = 0;
  function* steps(): Steps {
    for (; count < most && (yield* readyToDraw(workspace)) && !isLast(drawOne(workspace)); yield)
      count++;
  }
  workspace.message = undefined;
  await workspace.jobs.add(steps(), most);
  return count === most;
}

const isChoice = ({ probabilities }: Step): boolean =>
  probabilities.every((chance) => chance < NEAR_CERTAINTY);

/** Draws up to and including the next real choice. Resolves to true if it gave up looking. */
export const drawToChoice = (workspace: Workspace): Promise<boolean> =>
  draw(workspace, MOST_STEPS_TO_A_CHOICE, isChoice);

/** Takes the token `id` in place of the shown table's own draw, on a new branch. */
export function force(workspace: Workspace, id: number): void {
  const { work, run, stepper, inspected: replaced } = workspace;
  workspace.jobs.stop();
  if (replaced && idIn(run.origin.source, replaced) === id) return;
  try {
    // The token is no draft's doing.
    const { draft: _, ...settings } = replaced?.settings ?? validSettings(work, work.main);
    const from = replaced ? { ...run, tip: replaced.parent } : run;
    const step = stepper.stepAfter(from.origin, from.tip, settings);
    workspace.replace(withRun(work, taken(from, step, settings, id)));
  } catch (error) {
    workspace.report(error);
  }
}

/** A way to go on from the text: so many draws under these controls, or these very tokens. */
export type Line =
  | { controls: Partial<Controls>; options?: Options; count: number }
  | { ids: readonly number[]; options?: Options; draft?: Drafting };

/** Puts `line` after the first `length` draws of the text, as one entry. */
export function openLine(
  workspace: Workspace,
  length: number,
  line: Line,
  onOpen?: () => void,
): void {
  const { stepper, jobs } = workspace;
  function withItsControls(): Work {
    if (!("controls" in line)) return workspace.work;
    // To look at another seed's text is no reason to write the lanes again, unless they are locked.
    const { seed } = workspace.work.main.controls;
    const apart = withOwnSeeds(workspace.work);
    const keepsLanes = (line.controls.seed ?? seed) !== seed && !workspace.lockBrokenBy(apart);
    const from = keepsLanes ? apart : workspace.work;
    return withControls(workspace, line.controls, 0, undefined, from);
  }
  function workNow(): Work {
    const work = withItsControls();
    return { ...work, options: { ...work.options, ...line.options } };
  }
  const ids = "ids" in line ? line.ids : Array.from({ length: line.count }, () => undefined);
  function* steps(): Steps {
    const work = workNow();
    const settings = {
      ...validSettings(work, work.main),
      ...("draft" in line && { draft: line.draft }),
    };
    let run: Run = { ...work.main.run, tip: pathTo(work.main.run.tip)[length - 1] };
    for (const id of ids) {
      yield* stepper.prepare(run);
      run = taken(run, stepper.summaryAfter(run.origin, run.tip, settings, id), settings, id);
    }
    workspace.replace(withRun(workNow(), run));
    onOpen?.();
  }
  jobs.stop();
  void jobs.add(steps(), 1).then(() => redrawLanes(workspace));
}

export function goTo(workspace: Workspace, tip: Draw): void {
  workspace.replace(withRun(workspace.work, { ...workspace.run, tip }));
}

/** One token back, whatever else was done since. Unlike Undo, it never takes back a setting. */
export function stepBack(workspace: Workspace): void {
  const { work, run } = workspace;
  if (run.tip) workspace.replace(withRun(work, { ...run, tip: run.tip.parent }));
}
