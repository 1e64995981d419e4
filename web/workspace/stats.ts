// What is known of a whole path. Storage and records keep no stats, and the replay that notes
// them again can be stopped, or miss a draw that Redo brings back.

import { memoFor } from "../base/memo.ts";
import { Jobs, type Steps } from "./jobs.ts";
import { type Draw, idIn, type Origin, type Stats, statsOf } from "./run.ts";
import type { Stepper } from "./stepper.ts";
import type { Workspace } from "./workspace.ts";

/** The one meaning of perplexity on the page: under the model, and before any setting. */
export function perplexityFrom(surprisals: readonly number[]): number | undefined {
  const mean = surprisals.reduce((sum, each) => sum + each, 0) / surprisals.length;
  return Number.isNaN(mean) ? undefined : Math.exp(mean);
}

/** Forced draws count too. Undefined unless each has its stats, so it is never that of a part. */
export const perplexityOf = (draws: readonly Draw[]): number | undefined =>
  perplexityFrom(draws.map(({ stats }) => stats?.surprisal ?? Number.NaN));

/** For a draw that came from a record or from storage, and has not been replayed. */
export function* computeStats(origin: Origin, draw: Draw, stepper: Stepper): Steps<Stats> {
  yield* stepper.prefill(origin, draw.parent);
  const id = idIn(origin.source, draw);
  const summary = stepper.summaryAfter(origin, draw.parent, draw.settings, id);
  // A token that the source lacks has no chance.
  return statsOf(id === undefined ? { ...summary, probability: 0, modelProbability: 0 } : summary);
}

/** A replay reports why these cannot be stepped. */
const failed = new WeakSet<Draw>();
const isMissing = (draw: Draw): boolean => !draw.stats && !failed.has(draw);

const backgroundOf = memoFor((workspace: Workspace): Jobs => {
  const onProgress = (): unknown => jobs.progress === undefined && workspace.listener.changed();
  const jobs = new Jobs(onProgress, (error) => workspace.report(error));
  return jobs;
});

/** It gives way to any change or other job. The next render takes it up again. */
function* noteMissing(workspace: Workspace, origin: Origin, path: readonly Draw[]): Steps {
  const { work, stepper, jobs } = workspace;
  for (const draw of path.filter(isMissing)) {
    if (workspace.work !== work || jobs.progress !== undefined) return;
    try {
      if (idIn(origin.source, draw) !== undefined)
        draw.stats = yield* computeStats(origin, draw, stepper);
    } catch {
      // It stays without stats.
    }
    if (!draw.stats) failed.add(draw);
    yield;
  }
}

/** Whether every draw has its stats. If not, they are on their way. */
export function hasStats(workspace: Workspace, origin: Origin, path: readonly Draw[]): boolean {
  const background = backgroundOf(workspace);
  const isIdle = workspace.jobs.progress === undefined && background.progress === undefined;
  if (isIdle && !origin.source.problem && path.some(isMissing))
    void background.add(noteMissing(workspace, origin, path), Infinity);
  return path.every(({ stats }) => stats);
}
