// Drawing, forcing and moving about in the main run.

import type { Step } from "../../engine/api.ts";
import { type Draw, extended, idIn, taken } from "../run.ts";
import { validSetup, withRun } from "../work.ts";
import type { Workspace } from "../workspace.ts";

/** Each token is an entry of its own, so that Undo steps back one at a time. */
export function drawOne(workspace: Workspace): Step {
  const { work, run, stepper, history } = workspace;
  const setup = validSetup(work, work.main);
  const step = stepper.stepAfter(run.origin, run.tip, setup);
  // No control has changed, so there is nothing for `change` to settle.
  history.record(withRun(work, taken(run, step, setup)));
  workspace.inspect(workspace.run.tip, step);
  workspace.listener.drew(step);
  return step;
}

export function draw(workspace: Workspace, count: number): Promise<void> {
  function* steps(): Generator<void> {
    for (let i = 0; i < count; i++) {
      drawOne(workspace);
      yield;
    }
  }
  workspace.message = undefined;
  return workspace.jobs.add(steps(), count);
}

/** Takes the token `id` in place of the shown table's own draw, on a new branch. */
export function force(workspace: Workspace, id: number): void {
  const { work, run, inspected: replaced } = workspace;
  const { source } = run.origin;
  workspace.jobs.stop();
  if (replaced && idIn(source, replaced) === id) return;
  try {
    const setup = replaced?.setup ?? validSetup(work, work.main);
    const from = replaced ? { ...run, tip: replaced.parent } : run;
    const token = source.vocabulary[id] ?? "";
    workspace.replace(withRun(work, extended(from, { id, token, setup, forced: true })));
  } catch (error) {
    workspace.report(error);
  }
}

export function goTo(workspace: Workspace, tip: Draw): void {
  workspace.replace(withRun(workspace.work, { ...workspace.run, tip }));
}
