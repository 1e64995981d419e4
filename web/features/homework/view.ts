import { html, nothing, type TemplateResult } from "lit";
import type { Translate } from "../../strings/translate.ts";
import { button, hint, link, proseField } from "../../ui/controls/basics.ts";
import { noticeLine } from "../../ui/controls/notices.ts";
import { type Output, outputView } from "../../ui/export/text-box.ts";
import { part } from "../../ui/parts.ts";

/** How the run stands to the task. */
export interface Standing {
  kind: "waiting" | "astray" | "done";
  text: string;
}

export interface HomeworkProps {
  task: string;
  /** Undefined unless it is a real model. */
  model: string | undefined;
  steps: string;
  settings: string[];
  student: string;
  standing: Standing;
  questions: [question: string, answer: string][];
  canSave: boolean;
  file: string;
  /** Undefined once the work has changed since it was saved. */
  output: Output | undefined;
  onStudent(name: string): void;
  onAnswer(index: number, text: string): void;
  /** Undefined unless other answers were here before these. */
  spare: { isOfOtherName: boolean; use(): void } | undefined;
  /** Undefined where the device keeps nothing. */
  onForget: (() => void) | undefined;
  onReturn(): void;
  onClose(): void;
  onSave(): void;
}

const wayBack = ({ standing, onReturn }: HomeworkProps, t: Translate): unknown =>
  standing.kind === "astray" ? link(t("returnToTask"), onReturn) : nothing;

const offerLine = (text: string, label: string, take: () => void): TemplateResult =>
  noticeLine(html`${text} ${link(label, take)}`);

function taskView(props: HomeworkProps, t: Translate): TemplateResult {
  const { task, model, steps, settings, standing, spare } = props;
  return html`<section class="sheet" part=${part("task")} aria-label=${t("assignment")}>
    <div class="sheet-head flow"><b>${t("assignment")}</b>${link(t("closeAssignment"), props.onClose)}</div>
    ${task ? html`<p class="prose" dir="auto">${task}</p>` : nothing}
    ${model ? hint(model) : nothing}
    ${hint(t("taskInShort", { steps, setUp: settings.join(t("comma")) }))}
    <div class="sheet-row flow">${proseField("student", t("student"), props.student, 1, props.onStudent)}
      <p class="standing ${standing.kind}" part=${part("standing")} role="status">${standing.text} ${wayBack(props, t)}</p></div>
    ${spare?.isOfOtherName ? offerLine(t("samePerson"), t("keepAnswers"), spare.use) : nothing}
  </section>`;
}

function answersView(props: HomeworkProps, t: Translate): TemplateResult {
  const { questions, standing, output, file, spare, onForget } = props;
  const blank = questions.flatMap(([, answer], i) => (answer.trim() ? [] : i + 1));
  const lacks = [
    standing.kind !== "done" && standing.text,
    blank.length > 0 && t("unanswered", { numbers: blank.join(t("comma")) }),
  ].filter(Boolean);
  if (output && lacks.length > 0) lacks.unshift(t("savedUnfinished"));
  return html`<section class="sheet last" part=${part("answers")} aria-label=${t("handIn")}>
    ${spare?.isOfOtherName === false ? offerLine(t("spareAnswers"), t("useSpareAnswers"), spare.use) : nothing}
    ${questions.map(([question, answer], i) =>
      proseField(`answer-${i}`, `${i + 1}. ${question}`, answer, 3, (text) =>
        props.onAnswer(i, text),
      ),
    )}
    <div class="sheet-row flow">${button(t("saveHomework"), props.onSave, !props.canSave, "primary")}
      <p class="standing ${standing.kind === "done" && blank.length > 0 ? "" : standing.kind}">${lacks.join(" ") || t(output ? "homeworkSaved" : "readyToSave", { file })} ${wayBack(props, t)}</p></div>
    ${output && onForget ? offerLine(t("sharedComputer"), t("forgetAll"), onForget) : nothing}
    ${outputView("homework-output", output, 2, t)}${hint(t(onForget ? "homeworkKeptHint" : "homeworkHint"))}
  </section>`;
}

export const homeworkView = (props: HomeworkProps | undefined, rest: unknown, t: Translate) =>
  html`${props ? taskView(props, t) : nothing}${rest}${props ? answersView(props, t) : nothing}`;
