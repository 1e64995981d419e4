// What each lane is called.

import { isSameSource } from "../../sources/typed.ts";
import type { Translate } from "../../strings/translate.ts";
import { modelSummary } from "../../ui/text/model-summary.ts";
import { summaryOf } from "../../ui/text/settings-summary.ts";
import type { Settings } from "../../workspace/settings.ts";
import { sourceOf, type Track } from "../../workspace/work.ts";

/** What makes its text comes first. */
function phrasesOf(settings: Settings, t: Translate): string[] {
  if (settings.typedText !== undefined) return [t("typedText")];
  const phrases = summaryOf(settings, t);
  return settings.beams ? phrases.with(0, t("beamsOf", { width: settings.beams })) : phrases;
}

/** A lane goes by its method, unless all share that and compare models of a text. */
export function headingsOf(
  lanes: Track[],
  main: Track,
  t: Translate,
): { title: string; details: string[] }[] {
  const namesModels = lanes.some((lane) => !isSameSource(sourceOf(lane), sourceOf(main)));
  const all = lanes.map((lane) => ({
    model: namesModels ? modelSummary(sourceOf(lane), t) : [],
    // Those that the text was drawn with, and not those of a field that holds a slip.
    settings: phrasesOf(lane.lastGoodSettings, t),
  }));
  const isOfModels =
    lanes.some((lane) => sourceOf(lane).corpus) &&
    new Set(all.map(({ settings }) => settings[0])).size === 1;
  const usesOf = (phrase: string): number =>
    all.filter(({ model }) => model.includes(phrase)).length;
  return all.map(({ model, settings }) => {
    const [rarest] = model
      .filter((phrase) => usesOf(phrase) < all.length)
      .sort((a, b) => usesOf(a) - usesOf(b));
    const title = (isOfModels ? rarest : undefined) ?? settings[0] ?? "";
    return { title, details: [...model, ...settings].filter((phrase) => phrase !== title) };
  });
}
