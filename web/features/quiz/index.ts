import styles from "text:./styles.css";
import { memo } from "../../base/memo.ts";
import { messageOf } from "../../engine/checks.ts";
import { readNumber, visible } from "../../sources/spelling.ts";
import { contextOf } from "../../ui/chart/caption.ts";
import { totalOf } from "../../ui/chart/columns.ts";
import { requestOf, wishColumn } from "../../ui/chart/current.ts";
import { pipelineMaker } from "../../ui/chart/pipeline.ts";
import type { Display } from "../../ui/display.ts";
import { type Feature, feature, type Host } from "../../ui/feature.ts";
import { FIELD_STAGES, hasTable } from "../../ui/figure.ts";
import { errorsOf } from "../../ui/form.ts";
import { exact, exactPercent, fixed, percent, whole } from "../../ui/numbers.ts";
import { inOwnWords } from "../../ui/own-words.ts";
import { changesNothing, stagesInWords } from "../../ui/settings-summary.ts";
import type { Translate } from "../../ui/strings.ts";
import { quoted, spoken } from "../../ui/tokens.ts";
import { draftError } from "../../workspace/actions/tables.ts";
import { checked } from "../../workspace/work.ts";
import type { Shown } from "../../workspace/workspace.ts";
import { type Answer, isRight, type Question, questionOf, type Task } from "./question.ts";
import { type QuizProps, quizView, type Sheet } from "./view.ts";

export { styles };

/** What a reader has done with one question. */
export interface Attempt {
  /** Tells the question from another that the same element may have asked. */
  of: string;
  answer: Answer;
  isChecked: boolean;
}

/** The element, as the quiz sees it. */
export interface Desk {
  /** The same object until an attribute changes. */
  task(): Task;
  attempt(): Attempt | undefined;
  keep(attempt: Attempt): void;
  answered(detail: { correct: boolean; answer: Answer }): void;
  failed(message: string): void;
}

interface Posed {
  question: Question;
  display: Display;
  name: string;
}

function pose({ step, error, origin, setup }: Shown, task: Task): Posed | string {
  if (!step) return error ?? "";
  try {
    const { source, prompt } = origin;
    const question = questionOf(step, source, task);
    const { id, token } = question.step;
    const pick = question.kind === "pick" ? { id, token, forced: false } : undefined;
    const listed = question.listed.map((each) => [source.vocabulary[each], step.logits[each]]);
    return {
      question,
      display: { step: question.step, vocabulary: source.vocabulary, pick },
      name: JSON.stringify([question.kind, task.u, task.token, prompt, setup, listed]),
    };
  } catch (cause) {
    return messageOf(cause);
  }
}

function wordsOf(
  { question, display }: Posed,
  t: Translate,
): Record<"ask" | "hint" | "truth", string> {
  const { kind, step, listed, subjects, tolerance } = question;
  const names = subjects.map((id) => quoted(display.vocabulary[id] ?? "", t));
  const [token = ""] = names;
  if (kind === "pick") {
    const ask = t("askPick", { u: exact(step.u) });
    return { ask, hint: t("askPickHint"), truth: t("thePick", { token }) };
  }
  if (kind === "probability") {
    const chance = percent(step.probabilities[subjects[0] ?? 0] ?? 0);
    return {
      ask: t("askProbability", { token }),
      hint: t("askProbabilityHint", { margin: exact(tolerance) }),
      truth: t("theProbability", { token, chance }),
    };
  }
  return {
    ask: t(listed.length < step.order.length ? "askSomeSurvivors" : "askSurvivors"),
    hint: "",
    truth: token ? t("theSurvivors", { tokens: names.join(t("comma")) }) : t("noSurvivors"),
  };
}

/** What the reader has to work from: the model's own numbers, and the settings. */
function givensOf(
  { question: { kind, step, listed }, display }: Posed,
  shown: Shown,
  t: Translate,
): Pick<Sheet, "context" | "stages" | "given" | "tokens" | "rest"> {
  const { setup, origin } = shown;
  const stages = step.stages.filter((stage) => !changesNothing(stage));
  const isAnswer = kind === "probability" && stages.length === 0;
  const worksOnLogits = stages.some(({ name }) => ["temperature", ...FIELD_STAGES].includes(name));
  const hasLogits = isAnswer || worksOnLogits || origin.source.table?.reading === "logits";
  const others = step.order.filter((id) => !listed.includes(id));
  const phrases = stagesInWords(stages, setup, t).join(" → ") || t("quizNoStages");
  const { runtime } = setup.params;
  return {
    context: contextOf(shown, t),
    stages: t("quizStages", { stages: runtime ? `${phrases} (${t(runtime)})` : phrases }),
    given: [hasLogits && t("logit"), !isAnswer && t("probability")]
      .filter(Boolean)
      .join(t("comma")),
    tokens: listed.map((id) => {
      const token = display.vocabulary[id] ?? "";
      const logit = hasLogits ? fixed(step.logits[id] ?? 0) : undefined;
      const share = isAnswer ? undefined : (step.modelProbabilities[id] ?? 0);
      return { token, label: visible(token), name: spoken(token, t), logit, share };
    }),
    rest:
      others.length > 0
        ? `${t("others", { count: whole(others.length) })} ${percent(totalOf(step.modelProbabilities, others))}`
        : undefined,
  };
}

function revealer(host: Host): (posed: Posed) => Sheet["table"] {
  const make = pipelineMaker(host.t);
  return ({ question: { kind, step, listed }, display }) => {
    const isScaled = step.stages.some(
      (each) => each.name === "temperature" && !changesNothing(each),
    );
    const usual = ["model", ...FIELD_STAGES, isScaled ? "temperature" : "", "filter", "chance"];
    const own = host.figure && hasTable(host.figure) ? host.figure : [...usual, "draw"];
    const request = {
      ...requestOf(host),
      room: host.room,
      isPaired: false,
      figure: own.filter((piece) => piece !== "draw" || kind === "pick"),
      rows: host.rows ?? listed.length + 2,
      slid: [],
      idle: [],
    };
    return { ...make(display, request, host.labels), onColumn: (key) => wishColumn(host, key) };
  };
}

function presenter(host: Host, desk: Desk): () => QuizProps {
  const { workspace, t } = host;
  const [posedOf, tableOf] = [memo(pose), revealer(host)];
  const report = memo((problem: string) => problem && desk.failed(problem));
  return () => {
    const [shown, task] = [workspace.shown(), desk.task()];
    const posed = draftError(workspace.work) ?? posedOf(shown, task);
    const errors = Object.values(errorsOf(host));
    const { work } = workspace;
    report(
      [...Object.values(checked(work, work.main).errors), typeof posed === "string" ? posed : ""]
        .join(" ")
        .trim(),
    );
    // With a bad setting, the question would be about a table that the author never meant.
    if (errors.length > 0 || workspace.message?.isProblem)
      return { notices: host.notices(), errors };
    if (typeof posed === "string") return { notices: [], errors: [inOwnWords(posed, t)] };

    const { question, name } = posed;
    const earlier = desk.attempt();
    const { answer, isChecked } = earlier?.of === name ? earlier : { answer: [], isChecked: false };
    const mark = isRight(question, shown.origin.source, answer);
    const { ask, hint, truth } = wordsOf(posed, t);
    const typed = readNumber(answer[0] ?? "") ?? 0;
    const readings = { small: exactPercent(typed / 100), large: exactPercent(typed) };
    const isMarked = isChecked && typeof mark === "boolean";
    const sheet: Sheet = {
      kind: question.kind,
      ask: task.question ?? ask,
      hint: [task.question && question.kind === "pick" ? ask : "", hint].join(" ").trim(),
      ...givensOf(posed, shown, t),
      answer,
      slip: isChecked && typeof mark === "string" ? t(mark, readings) : undefined,
      verdict: isMarked ? { isRight: mark, truth, why: task.why } : undefined,
      table: isMarked ? tableOf(posed) : undefined,
      onAnswer: (changed) => desk.keep({ of: name, answer: changed, isChecked: false }),
      onCheck() {
        // Not the rendered answer: a script may tick and check before the next render.
        const latest = desk.attempt();
        const given = latest?.of === name ? latest.answer : [];
        const correct = isRight(question, shown.origin.source, given);
        desk.keep({ of: name, answer: given, isChecked: true });
        if (typeof correct === "boolean") desk.answered({ correct, answer: [...given] });
      },
    };
    return { notices: host.notices(), errors: [], sheet };
  };
}

export const quizAt = (desk: Desk): Feature => feature((host) => presenter(host, desk), quizView);
