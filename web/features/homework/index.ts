// An assignment as its student sees it: the task above the widget, and the questions under it.

import styles from "text:./styles.css";
import { memo } from "../../base/memo.ts";
import type { Host, Picture } from "../../ui/feature.ts";
import { whole } from "../../ui/numbers.ts";
import { Outbox } from "../../ui/outbox.ts";
import { summaryOf } from "../../ui/settings-summary.ts";
import type { StringKey } from "../../ui/strings.ts";
import {
  closeHomework,
  returnToTask,
  setAnswer,
  setStudent,
  taskOf,
} from "../../workspace/actions/homework.ts";
import { foldedName, seedOf } from "../../workspace/homework/student.ts";
import {
  differenceOf,
  firstFaultOf,
  type Review,
  review,
  seedIn,
} from "../../workspace/homework/task.ts";
import type { Setup } from "../../workspace/setup.ts";
import { type Homework, isSameWork, type Work } from "../../workspace/work.ts";
import { type HomeworkProps, homeworkView, type Standing } from "./view.ts";

export { styles };

const LONGEST_FILE_NAME = 60;

function fileNameOf({ student }: Homework): string {
  const words = student.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return `${words.join("-").slice(0, LONGEST_FILE_NAME)}-homework.json`;
}

function standingOf(host: Host, { assignment, student }: Homework, found: Review): Standing {
  const { workspace, t } = host;
  if (!foldedName(student)) return { kind: "waiting", text: t("nameFirst") };
  const astray = (what: StringKey): Standing => ({
    kind: "astray",
    text: t("offTask", { what: t(what) }),
  });
  if (found.otherOrigin) return astray(found.otherOrigin === "source" ? "sourceGroup" : "prompt");
  const changeIn = (setup: Setup): StringKey | undefined =>
    differenceOf(setup, assignment.setup)?.control ??
    (seedIn(setup) === seedOf(student) ? undefined : "seed");
  const fault = firstFaultOf(found);
  if (fault) {
    const [what, step] = [changeIn(fault.setup), whole(fault.depth + 1)];
    const text = what ? t("stepOffTask", { step, what: t(what) }) : t("stepForced", { step });
    return { kind: "astray", text };
  }
  const count = whole(found.draws.length);
  if (found.isComplete) return { kind: "done", text: t("runComplete", { count }) };
  const next = changeIn(workspace.work.main.lastGoodSetup);
  if (next) return astray(next);
  return { kind: "waiting", text: t("runSoFar", { count, steps: whole(assignment.steps) }) };
}

export interface HomeworkCards {
  /** Puts the cards around the rest of the widget, if an assignment is open. */
  around(rest: Picture): Picture;
  /** Whether closing the tab would lose an answer. */
  hasUnsavedAnswers(): boolean;
}

export function startHomework(host: Host): HomeworkCards {
  const { workspace, t } = host;
  const outbox = new Outbox(host);
  // The list of models is there since a task's own may arrive later.
  const taskIn = memo((assignment: Homework["assignment"], _models: unknown) =>
    taskOf(assignment, workspace.library),
  );
  let saved: Work | undefined;
  /** The last answers that were typed here, as against opened from a file. */
  let typed: Homework["answers"] | undefined;

  function present(homework: Homework): HomeworkProps {
    const { work, run, library } = workspace;
    const { assignment, student, answers } = homework;
    const found = review(run, taskIn(assignment, library.models), [seedOf(student)]);
    const isSaved = saved && saved.homework === homework && isSameWork(saved, work);
    return {
      task: assignment.task,
      steps: whole(assignment.steps),
      setUp: summaryOf(assignment.setup, t),
      student,
      standing: standingOf(host, homework, found),
      questions: assignment.questions.map((question, i) => [question, answers[i] ?? ""]),
      canSave: foldedName(student) !== "",
      file: fileNameOf(homework),
      output: isSaved ? outbox.last : undefined,
      onStudent(name) {
        if (setStudent(workspace, homework, name)) workspace.say(t("nameRestarted"));
      },
      onAnswer(index, text) {
        setAnswer(workspace, homework, index, text);
        typed = workspace.work.homework?.answers;
      },
      onReturn: () => returnToTask(workspace, homework),
      onClose: () => closeHomework(workspace),
      onSave() {
        saved = workspace.work;
        outbox.save(fileNameOf(homework), "application/json", host.saveRecord());
      },
    };
  }

  return {
    around(rest) {
      const props = workspace.work.homework && present(workspace.work.homework);
      return () => homeworkView(props, rest(), t);
    },
    hasUnsavedAnswers: () => typed !== undefined && typed !== saved?.homework?.answers,
  };
}
