import styles from "text:./styles.css";
import type { Translate } from "../../strings/translate.ts";
import { feature } from "../../ui/feature.ts";
import type { Host } from "../../ui/host.ts";
import { duration } from "../../ui/text/durations.ts";
import { whole } from "../../ui/text/numbers.ts";
import { corpusName } from "../../ui/text/source-names.ts";
import { keyOf } from "../../workspace/training/recipe.ts";
import type { TrainingSession } from "../../workspace/training/session.ts";
import { startResults } from "./results.ts";
import type { SettingsProps } from "./settings-view.ts";
import { type NoText, type TrainingProps, trainingView } from "./view.ts";

function factsOf(session: TrainingSession, t: Translate): string[] {
  const { curve, step, goal, recipe } = session;
  const seed = t("oneSeed", { seed: recipe.settings.seed });
  if (!curve) return goal === undefined ? [seed] : [t("preparingTraining")];
  if (goal === undefined) {
    const weights = t("trainedWeights", { count: whole(curve.weights) });
    return [weights, t("atStep", { step: whole(step) }), seed];
  }
  return [
    t("stepOfGoal", { step: whole(step), goal: whole(goal) }),
    t("timeLeft", { time: duration(session.pace.secondsFor(goal - step), t) }),
  ];
}

function actionOf(session: TrainingSession, { trainings, t }: Host<"trainings">) {
  if (session.goal !== undefined) return { label: t("pauseTraining"), take: () => session.pause() };
  const again = session.isBetweenRounds ? "trainMore" : "goOn";
  return { label: t(session.curve ? again : "train"), take: () => trainings.start() };
}

function statusOf({ goal, curve, step, isBetweenRounds }: TrainingSession, t: Translate): string {
  if (goal !== undefined) return t("trainingRuns", { step: whole(goal) });
  return curve ? t(isBetweenRounds ? "trainingDone" : "trainingRests", { step: whole(step) }) : "";
}

function settingsOf(session: TrainingSession, host: Host<"trainings" | "author">): SettingsProps {
  const { trainings, author, workspace } = host;
  const { recipe, key, goal } = session;
  const { seed } = workspace.work.main.lastGoodSettings;
  const begun = trainings.begun.map((each) => (keyOf(each) === key ? recipe : each));
  return {
    recipe,
    otherSeed: seed === recipe.settings.seed ? undefined : seed,
    recipes: begun.includes(recipe) ? begun : [recipe, ...begun],
    isDisabled: goal !== undefined || author.isLocked("training"),
    onChange: (changes) =>
      trainings.show({ ...recipe, settings: { ...recipe.settings, ...changes } }),
    onShow: (other) => trainings.show(other),
  };
}

function presenter(host: Host<"trainings" | "author" | "layout" | "panels">) {
  const { trainings, panels, t } = host;
  const resultsOf = startResults(host);
  return (): TrainingProps | NoText => {
    const session = trainings.shown;
    if (!session)
      return { onGiveText: panels.isOffered("corpus") ? () => panels.reveal("corpus") : undefined };
    const { recipe, goal, step, problem } = session;
    const { steps } = recipe.settings;
    return {
      action: actionOf(session, host),
      facts: factsOf(session, t),
      progress: goal === undefined ? undefined : step / Math.max(1, goal),
      status: statusOf(session, t),
      intro: t("trainingIntro", {
        name: corpusName(recipe.corpus, t),
        steps: whole(steps),
        time: duration(session.pace.secondsFor(steps), t),
      }),
      problem: problem && t(problem),
      isAtRisk: session.isAtRisk,
      results: resultsOf(session),
      settings: settingsOf(session, host),
    };
  };
}

export const training = feature(presenter, trainingView, styles);
