// What a quiz says before Check, and the answer that it gives after.

import type { Followers } from "../../engine/api.ts";
import { visible } from "../../sources/spelling.ts";
import type { Translate } from "../../strings/translate.ts";
import { contextOf } from "../../ui/chart/caption.ts";
import { totalOf } from "../../ui/chart/columns.ts";
import { FIELD_STAGES } from "../../ui/layout/figure.ts";
import { exact, fixed, percent, whole } from "../../ui/text/numbers.ts";
import { changesNothing, stagesInWords } from "../../ui/text/settings-summary.ts";
import { quoted, spoken } from "../../ui/text/tokens.ts";
import type { Shown } from "../../workspace/workspace.ts";
import type { Question } from "./question.ts";

export function wordsOf(question: Question, vocabulary: readonly string[], t: Translate) {
  const { kind, step, listed, subjects, tolerance } = question;
  const names = subjects.map((id) => quoted(vocabulary[id] ?? "", t));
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
export function givensOf(
  { kind, step, listed }: Question,
  shown: Shown,
  followers: Followers | undefined,
  t: Translate,
) {
  const { settings, origin } = shown;
  const stages = step.stages.filter((stage) => !changesNothing(stage));
  const isAnswer = kind === "probability" && stages.length === 0;
  const worksOnLogits = stages.some(({ name }) => ["temperature", ...FIELD_STAGES].includes(name));
  // A chance that comes straight from counts is worked out from those, and not from their logarithms.
  const counted = isAnswer ? followers : undefined;
  const timesOf = (id: number): number => counted?.times[counted.ids.indexOf(id)] ?? 0;
  const hasLogits = isAnswer || worksOnLogits || origin.source.table?.reading === "logits";
  const others = (counted?.ids ?? step.order).filter((id) => !listed.includes(id));
  const phrases = stagesInWords(stages, settings, t).join(" → ") || t("quizNoStages");
  const given = [hasLogits && t("logit"), !isAnswer && t("probability")];
  const rest = counted
    ? `(${whole(counted.total - listed.reduce((sum, id) => sum + timesOf(id), 0))})`
    : percent(totalOf(step.modelProbabilities, others));
  const { runtime } = settings.params;
  return {
    context: contextOf(shown, t),
    stages: t("quizStages", { stages: runtime ? `${phrases} (${t(runtime)})` : phrases }),
    given: counted
      ? t("quizTimes")
      : t("quizGiven", { numbers: given.filter(Boolean).join(t("comma")) }),
    tokens: listed.map((id) => {
      const token = origin.source.vocabulary[id] ?? "";
      const logit = hasLogits ? fixed(step.logits[id] ?? 0) : undefined;
      const share = isAnswer ? undefined : (step.modelProbabilities[id] ?? 0);
      return {
        token,
        label: visible(token),
        name: spoken(token, t),
        given: counted ? whole(timesOf(id)) : logit,
        share,
      };
    }),
    rest: others.length > 0 ? `${t("others", { count: whole(others.length) })} ${rest}` : undefined,
  };
}
