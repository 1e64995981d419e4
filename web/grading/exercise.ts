// An assignment as the grader needs it, and the run that it expects.

import type { SourceLibrary } from "../sources/library.ts";
import type { SourceSpec } from "../sources/source.ts";
import { failure } from "../strings/message.ts";
import { hasEnded } from "../workspace/ending.ts";
import { type Task, taskOf } from "../workspace/homework/task.ts";
import type { Steps } from "../workspace/jobs.ts";
import type { RunRecord } from "../workspace/records/format.ts";
import { unpackRun } from "../workspace/records/segments.ts";
import { rollouts } from "../workspace/rollout.ts";
import { extended, pathTo, type Run, taken } from "../workspace/run.ts";
import { isSameSettings, type Settings } from "../workspace/settings.ts";
import { Stepper } from "../workspace/stepper.ts";

export interface Exercise extends Task {
  readonly questions: readonly string[];
}

export const sourceSpecOf = ({ assignment, main }: RunRecord): SourceSpec =>
  (assignment ?? main).source;

/** Any record will do: its current path is then the task. */
function taskIn({ assignment, main, prompt }: RunRecord, library: SourceLibrary): Task {
  if (assignment) return taskOf(assignment, library);
  const { origin, tip } = unpackRun(main, prompt, library);
  const settings = pathTo(tip).map(({ settings }) => settings);
  if (settings.length === 0) throw failure("setsNoTask");
  return { origin, steps: settings.length, settingsAt: (index) => settings[index] as Settings };
}

/** Throws if nobody could do it here. */
export function exerciseIn(record: RunRecord, library: SourceLibrary): Exercise {
  const task = taskIn(record, library);
  new Stepper().stepAfter(task.origin, undefined, task.settingsAt(0));
  return { ...task, questions: record.assignment?.questions ?? [] };
}

function* steppedRun(task: Task, seed: string, stepper: Stepper): Steps<Run> {
  let run: Run = { origin: task.origin };
  for (let index = 0; index < task.steps && !hasEnded(run); index++) {
    const { mode, params } = task.settingsAt(index);
    const settings = { mode, params, seed };
    yield* stepper.prefill(run.origin, run.tip);
    run = taken(run, stepper.summaryAfter(run.origin, run.tip, settings), settings);
    yield;
  }
  return run;
}

/** One for each seed. They share the model's passes, unless the task changes its settings on the way. */
export function* runsFor(task: Task, seeds: readonly string[], stepper: Stepper): Steps<Run[]> {
  const { origin, steps: length } = task;
  const all = Array.from({ length }, (_, index) => task.settingsAt(index));
  const settings = task.settingsAt(0);
  if (!all.every((each) => isSameSettings(each, settings))) {
    const runs: Run[] = [];
    for (const seed of seeds) runs.push(yield* steppedRun(task, seed, stepper));
    return runs;
  }
  const made = yield* rollouts({ origin }, settings, { seeds, length }, stepper);
  return made.map(({ seed, ids }) => {
    const how = { settings: { ...settings, seed }, forced: false };
    const tokenOf = (id: number): string => origin.source.vocabulary[id] ?? "";
    return ids.reduce<Run>((run, id) => extended(run, { id, token: tokenOf(id), ...how }), {
      origin,
    });
  });
}
