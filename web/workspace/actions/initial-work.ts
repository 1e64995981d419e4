// The way back to what the page's author set up.

import { isSameSource } from "../../sources/typed.ts";
import { differingOptions } from "../options.ts";
import {
  hasSameControls,
  isSameTableInput,
  keepsTableInput,
  restarted,
  sourceOf,
  type Track,
  type Work,
} from "../work.ts";
import type { Workspace } from "../workspace.ts";
import { redrawLanes, withLanesLike, withTrueLanes } from "./lanes.ts";
import { withTableSetAside } from "./tables.ts";

function hasSameOrigin(work: Work, initialWork: Work): boolean {
  const [now, given] = [work.main.run.origin, initialWork.main.run.origin];
  const keepsTable = keepsTableInput(work, initialWork);
  return now.prompt === given.prompt && isSameSource(now.source, given.source) && keepsTable;
}

const isSameLane = (a: Track, b: Track): boolean =>
  hasSameControls(a, b) && isSameSource(sourceOf(a), sourceOf(b));

/** Lanes count only where the author gave some. */
const hasSameLanes = (work: Work, { lanes }: Work): boolean =>
  lanes.length === 0 ||
  (lanes.length === work.lanes.length &&
    lanes.every((lane, index) => isSameLane(lane, work.lanes[index] as Track)));

export const isInitialWork = (work: Work, initialWork: Work): boolean =>
  hasSameControls(work.main, initialWork.main) &&
  differingOptions(work.options, initialWork.options).length === 0 &&
  hasSameOrigin(work, initialWork) &&
  hasSameLanes(work, initialWork);

function withOriginOf(work: Work, { main, tableInput, isEditing }: Work): Work {
  const { prompt, source } = main.run.origin;
  const replacesTable = isEditing && !isSameTableInput(work.tableInput, tableInput);
  const kept = replacesTable ? { ...withTableSetAside(work), tableInput } : work;
  return { ...restarted(kept, prompt, source), isEditing };
}

/** The text stays, unless it was drawn from another prompt or source. */
export function restoreInitialWork(workspace: Workspace, initialWork: Work): void {
  let { work } = workspace;
  if (!hasSameOrigin(work, initialWork)) work = withOriginOf(work, initialWork);
  const main = { ...work.main, controls: initialWork.main.controls };
  work = { ...work, main, options: initialWork.options };
  workspace.replace(
    hasSameLanes(work, initialWork)
      ? withTrueLanes(work, work)
      : withLanesLike(work, initialWork.lanes),
  );
  workspace.inspect(undefined);
  void redrawLanes(workspace);
}
