// What tells one model from another, where two stand side by side.

import { countsSpecOf, type Source } from "../../sources/source.ts";
import type { Translate } from "../../strings/translate.ts";
import { smoothingName } from "./counting-names.ts";
import { whole } from "./numbers.ts";
import { corpusName, sourceName } from "./source-names.ts";

export function modelSummary(source: Source, t: Translate): string[] {
  const [counts, { trained }] = [countsSpecOf(source), source];
  if (trained) {
    const name = corpusName(trained.corpus, t);
    return [t("trainedOn", { name }), t("atStep", { step: whole(trained.step) })];
  }
  if (!counts) return [sourceName(source, t)];
  const { unit, context, smoothing } = counts;
  const back = t(unit === "word" ? "wordsBack" : "lettersBack", { count: whole(context) });
  if (smoothing === 0) return [sourceName(source, t), back];
  return [sourceName(source, t), back, smoothingName(smoothing, t)];
}
