// The prompt and the controls.

import type { Controls } from "../controls.ts";
import { mapTracks, restarted, type Work } from "../work.ts";
import type { Workspace } from "../workspace.ts";
import { redrawLanes, withTrueLanes } from "./lanes.ts";

/** `track` is 0 for the main run, or 1 + a lane's index. */
export function withControls(
  workspace: Workspace,
  values: Partial<Controls>,
  track = 0,
  gesture?: unknown,
  from = workspace.work,
): Work {
  const work = mapTracks(from, (each, index) =>
    index === track ? { ...each, controls: { ...each.controls, ...values } } : each,
  );
  // The tries follow a seed that is set by hand.
  const isReseeded = track === 0 && "seed" in values && work.options.firstSeed;
  const options = isReseeded ? { ...work.options, firstSeed: undefined } : work.options;
  return withTrueLanes({ ...work, options }, workspace.history.before(gesture));
}

export function setControls(
  workspace: Workspace,
  values: Partial<Controls>,
  track = 0,
  gesture?: unknown,
): void {
  const { lanes } = workspace.work;
  workspace.change(withControls(workspace, values, track, gesture), gesture);
  if (track === 0) workspace.inspect(undefined);
  if (workspace.work.lanes !== lanes) void redrawLanes(workspace);
}

export function setPrompt(workspace: Workspace, prompt: string, gesture?: unknown): void {
  const { origin } = workspace.run;
  const source = origin.source.fixed?.withPrompt(prompt) ?? origin.source;
  const next = source.fixed?.prompt ?? prompt;
  if (next === origin.prompt) return;
  // A slip that is mended within the burst gives the drawn text back.
  const before = workspace.history.before(gesture);
  const isMended = next === before.main.run.origin.prompt;
  workspace.replace(isMended ? before : restarted(workspace.work, next, source), gesture);
}

/** A burst of typing is one entry of the history. */
export function typePrompt(workspace: Workspace, text: string): void {
  setPrompt(workspace, text, workspace.gestures.typed("prompt", workspace.run.origin.prompt, text));
}

/** Also lets go of a source that this page lacks, so that sampling works again. */
export function reset(workspace: Workspace): void {
  const { source, prompt } = workspace.run.origin;
  const usable = source.problem ? workspace.library.defaultModel : source;
  workspace.replace(restarted(workspace.work, prompt, usable));
}
