// Setting an assignment, and doing one.

import { memoFor } from "../../base/memo.ts";
import type { Library } from "../../sources/library.ts";
import { controlsOf } from "../controls.ts";
import { foldedName, seedOf } from "../homework/student.ts";
import { firstFaultOf, review, type Task } from "../homework/task.ts";
import type { Assignment } from "../records/format.ts";
import {
  type Brief,
  type Homework,
  isSameData,
  mapTracks,
  restarted,
  type Work,
  withRun,
} from "../work.ts";
import type { Workspace } from "../workspace.ts";
import { redrawLanes, withTrueLanes } from "./lanes.ts";

export const taskOf = ({ source, prompt, steps, setup }: Assignment, library: Library): Task => ({
  origin: { source: library.resolve(source), prompt },
  steps,
  setupAt: () => setup,
});

export function editBrief(workspace: Workspace, brief: Brief, gesture: unknown): void {
  workspace.change({ ...workspace.work, brief }, gesture);
}

/** What a student starts from. */
export function handedOut(work: Work, assignment: Assignment): Work {
  const { prompt, source } = work.main.run.origin;
  return { ...restarted(work, prompt, source), homework: { assignment, student: "", answers: [] } };
}

/** With the assignment's set-up and the student's seed, and as much of the run as agrees with them. */
function onTask(work: Work, homework: Homework, library: Library): Work {
  const { assignment, student } = homework;
  const task = taskOf(assignment, library);
  const seed = foldedName(student) ? seedOf(student) : assignment.setup.seed;
  const { run } = work.main;
  const found = review(run, task, [seed]);
  const fault = firstFaultOf(found);
  const kept = found.otherOrigin
    ? { ...restarted(work, task.origin.prompt, task.origin.source), isEditing: false }
    : withRun(work, fault ? { ...run, tip: fault.parent } : run);
  const controls = controlsOf({ ...assignment.setup, seed });
  const set = mapTracks(kept, (track, index) => (index === 0 ? { ...track, controls } : track));
  return withTrueLanes({ ...set, homework }, work);
}

function takeUp(workspace: Workspace, work: Work, homework: Homework, gesture?: unknown): void {
  workspace.replace(onTask(work, homework, workspace.library), gesture);
  void redrawLanes(workspace);
}

export function returnToTask(workspace: Workspace, homework: Homework): void {
  takeUp(workspace, workspace.work, homework);
}

/** True if that took tokens from the text. */
export function setStudent(workspace: Workspace, homework: Homework, student: string): boolean {
  const burst = workspace.gestures.typed("student", homework.student, student);
  // A slip that is mended within the burst gives the drawn text back.
  const before = workspace.history.before(burst);
  takeUp(workspace, before, { ...homework, student }, burst);
  return workspace.run.tip !== before.main.run.tip;
}

/** It is no entry of the history, or an Undo of tokens would take answers that are out of sight. */
export function setAnswer(
  workspace: Workspace,
  { assignment, answers: before }: Homework,
  index: number,
  text: string,
): void {
  const answers = assignment.questions.map((_, i) => (i === index ? text : (before[i] ?? "")));
  const answered = memoFor((old: Homework) =>
    isSameData(old.answers, before) && isSameData(old.assignment, assignment)
      ? { ...old, answers }
      : old,
  );
  workspace.history.rewrite((work) =>
    work.homework ? { ...work, homework: answered(work.homework) } : work,
  );
  workspace.listener.changed();
}

export function closeHomework(workspace: Workspace): void {
  workspace.change({ ...workspace.work, homework: undefined });
}
