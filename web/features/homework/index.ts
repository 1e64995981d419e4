// An assignment as its student sees it: the task above the widget, and the questions under it.

import styles from "text:./styles.css";
import { memo } from "../../base/memo.ts";
import { isRealModel } from "../../sources/model.ts";
import { isChat, modelSpecOf, type Source } from "../../sources/source.ts";
import { isWords } from "../../sources/words.ts";
import type { StringKey, Translate } from "../../strings/translate.ts";
import { Exporter } from "../../ui/export/exporter.ts";
import type { Render } from "../../ui/feature.ts";
import type { Host } from "../../ui/host.ts";
import { whole } from "../../ui/text/numbers.ts";
import { summaryOf } from "../../ui/text/settings-summary.ts";
import { sourceName } from "../../ui/text/source-names.ts";
import {
  closeHomework,
  returnToTask,
  setAnswer,
  setStudent,
  useSpareAnswers,
} from "../../workspace/actions/homework.ts";
import { markSaved } from "../../workspace/actions/records.ts";
import { foldedName, seedOf } from "../../workspace/homework/student.ts";
import {
  differenceOf,
  firstFaultOf,
  type Review,
  review,
  seedIn,
  taskOf,
} from "../../workspace/homework/task.ts";
import type { Settings } from "../../workspace/settings.ts";
import type { Homework } from "../../workspace/work.ts";
import { type HomeworkProps, homeworkView, type Standing } from "./view.ts";

export { styles };

const LONGEST_FILE_NAME = 60;

function fileNameOf({ student }: Homework): `${string}.json` {
  const words = student.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return `${words.join("-").slice(0, LONGEST_FILE_NAME)}-homework.json`;
}

/** As the menu names it. One from the hub has a name before it is loaded. */
function realModelOf(source: Source, t: Translate): string | undefined {
  if (!isRealModel(source) && !isWords(source) && !modelSpecOf(source)?.repository)
    return undefined;
  const name = sourceName(source, t);
  return isChat(source) ? name : t("liveModel", { name });
}

function standingOf(host: Host, { assignment, student }: Homework, found: Review): Standing {
  const { workspace, t } = host;
  if (!foldedName(student)) return { kind: "waiting", text: t("nameFirst") };
  const astray = (what: StringKey): Standing => ({
    kind: "astray",
    text: t("offTask", { what: t(what) }),
  });
  if (found.otherOrigin) return astray(found.otherOrigin === "source" ? "sourceGroup" : "prompt");
  const changeIn = (settings: Settings): StringKey | undefined =>
    differenceOf(settings, assignment.setup)?.control ??
    (seedIn(settings) === seedOf(student) ? undefined : "seed");
  const fault = firstFaultOf(found);
  if (fault) {
    const [what, step] = [changeIn(fault.settings), whole(fault.depth + 1)];
    const text = what ? t("stepOffTask", { step, what: t(what) }) : t("stepForced", { step });
    return { kind: "astray", text };
  }
  const count = whole(found.draws.length);
  if (found.isComplete) return { kind: "done", text: t("runComplete", { count }) };
  const next = changeIn(workspace.work.main.lastGoodSettings);
  if (next) return astray(next);
  return { kind: "waiting", text: t("runSoFar", { count, steps: whole(assignment.steps) }) };
}

/** Gives the function that puts the cards around the rest of the widget, if an assignment is open. */
export function startHomework(host: Host<"author" | "records">): (rest: Render) => Render {
  const { workspace, t } = host;
  const { sheets } = workspace;
  const exporter = new Exporter(host);
  // The list of models is there since a task's own may arrive later.
  const taskIn = memo((assignment: Homework["assignment"], _models: unknown) =>
    taskOf(assignment, workspace.library),
  );

  function present(homework: Homework): HomeworkProps {
    const { run, library } = workspace;
    const { assignment, student } = homework;
    const { answers } = sheets.of(homework);
    const spare = sheets.spareOf(homework);
    const task = taskIn(assignment, library.models);
    const found = review(run, task, [seedOf(student)]);
    return {
      task: assignment.task,
      model: realModelOf(task.origin.source, t),
      steps: whole(assignment.steps),
      settings: summaryOf(assignment.setup, t),
      student,
      standing: standingOf(host, homework, found),
      questions: assignment.questions.map((question, i) => [question, answers[i] ?? ""]),
      canSave: foldedName(student) !== "",
      file: fileNameOf(homework),
      output: exporter.last,
      onStudent(name) {
        const lostBy = setStudent(workspace, homework, name);
        if (lostBy) workspace.say([foldedName(lostBy.student) ? "nameRestarted" : "nameStarted"]);
      },
      onAnswer: (index, text) => setAnswer(workspace, homework, index, text),
      spare: spare && {
        isOfOtherName: spare !== sheets.of(homework).displaced,
        use: () => useSpareAnswers(workspace, homework),
      },
      onReturn: () => returnToTask(workspace, homework),
      onClose: () => closeHomework(workspace, host.author.initialWork),
      onSave() {
        markSaved(workspace, homework);
        const written = (): string[] => [JSON.stringify(sheets.of(homework).answers)];
        exporter.save(fileNameOf(homework), host.records.saveRecord(), written);
      },
      onForget: host.records.forgetAll,
    };
  }

  return (rest) => {
    const props = workspace.work.homework && present(workspace.work.homework);
    return () => homeworkView(props, rest(), t);
  };
}
