import { isPresetName } from "../../sources/tables/presets.ts";
import type { Translate } from "../../strings/translate.ts";
import { controlsOf, FIELDS } from "../../workspace/controls.ts";
import { MODEL_NAMES } from "../../workspace/model-choice.ts";
import type { Shown } from "../../workspace/workspace.ts";
import type { Host } from "../host.ts";
import { shows } from "../layout/figure.ts";
import { tailOf, textBefore } from "../text/drawn-text.ts";
import { modelSummary } from "../text/model-summary.ts";
import { phraseOf, seedPhrase, stagesInWords, summaryOf } from "../text/settings-summary.ts";
import { originNote, roundingNote } from "../text/source-names.ts";
import type { Pipeline } from "./pipeline.ts";

const LONGEST_CONTEXT = 48;

export interface Caption {
  /** Which step the table belongs to. */
  title: string;
  /** What made it. Empty where the controls on top of the table say so. */
  settings: string[];
}

function stepName({ workspace: { run, inspected }, t }: Host): string {
  return inspected
    ? t(inspected === run.tip ? "lastPick" : "earlierPick", { step: inspected.depth + 1 })
    : t(run.origin.source.presentation.next);
}

export function captionOf(host: Host, alwaysWithSettings = false): Caption {
  const { workspace, t } = host;
  const { source } = workspace.run.origin;
  const note = originNote(source, t) || roundingNote(source, t);
  const { settings } = workspace.shown();
  const phrases = [...summaryOf(settings, t), seedPhrase(settings, t)];
  return {
    title: note ? `${stepName(host)} (${note})` : stepName(host),
    settings: workspace.inspected || alwaysWithSettings ? phrases : [],
  };
}

/** The text that a table follows, or else its name as an example. */
export function contextOf({ origin, after }: Shown, t: Translate): string {
  const { source } = origin;
  const text = textBefore({ origin, tip: after });
  if (text === "") return isPresetName(source.choice) ? t(`preset-${source.choice}`) : "";
  return t("context", { text: tailOf(text, LONGEST_CONTEXT) + source.presentation.gapAfter(text) });
}

/** It says what the pieces on show do not, and of a pair, how the two differ. */
export function figureCaptionOf(
  host: Host<"author">,
  shown: Shown,
  { all, chart }: Pipeline,
): Caption {
  const { workspace, t } = host;
  const { figure, secondTable } = host.author;
  const { settings, origin } = shown;
  const difference = secondTable?.difference ?? {};
  const hasOwnModel = MODEL_NAMES.some((name) => name in difference);
  const hasOwnText = hasOwnModel || "table" in difference || "prompt" in difference;
  const isOfModels =
    hasOwnModel &&
    [workspace.shown(), secondTable?.shown()].every((each) => each?.origin.source.readsText);
  // Until they draw, two models have read only the prompt.
  const isSameText = isOfModels && !shown.after && !("prompt" in difference);
  const context = isSameText && shows(figure, "prompt", "text") ? "" : contextOf(shown, t);
  const controls = controlsOf(settings);
  const unseen = chart.display.step.stages.filter(
    ({ name }) => !all.includes(name) && !(name === "uniform" && shows(figure, "renormalize")),
  );
  const phrases = [
    ...(isOfModels ? modelSummary(origin.source, t) : []),
    hasOwnText ? context : "",
    "mode" in difference ? t(settings.mode) : "",
    "seed" in difference ? seedPhrase(settings, t) : "",
    ...FIELDS.filter(({ control }) => control in difference).map((field) =>
      phraseOf(field, controls, t),
    ),
    // The two texts of a pair may have parted, and only the first is on show.
    shows(figure, "prompt", "text") && !(secondTable && origin.source.readsText) ? "" : context,
    shows(figure, "buttons", "step") || workspace.run.tip ? stepName(host) : "",
    ...stagesInWords(unseen, settings, t),
    origin.source.addOn ? originNote(origin.source, t) : "",
    isOfModels ? "" : roundingNote(origin.source, t),
  ];
  const [title = "", ...rest] = new Set(phrases.filter(Boolean));
  return { title, settings: rest };
}
