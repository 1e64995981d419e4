import type { Precision } from "../../engine/api.ts";
import { type CorpusRef, titleOf } from "../../sources/corpus.ts";
import type { SourceLibrary } from "../../sources/library.ts";
import { isRealModel } from "../../sources/model.ts";
import { hubTitleOf } from "../../sources/model-address.ts";
import { countsSpecOf, isChat, modelSpecOf, type Source } from "../../sources/source.ts";
import { thinkingOf } from "../../sources/thinking.ts";
import type { Translate } from "../../strings/translate.ts";
import type { Option } from "../controls/basics.ts";
import type { Host } from "../host.ts";
import { whole } from "./numbers.ts";

/** The prompt that a change of source must keep, if there is one. */
export const lockedPrompt = (host: Host<"author">): string | undefined =>
  host.author.isLocked("prompt") ? host.workspace.run.origin.prompt : undefined;

interface Named {
  name: string;
  weightBits?: number | undefined;
  precision?: Precision | undefined;
}

const bitsOf = ({ weightBits = Infinity, precision }: Named): number =>
  precision === "8-bit" ? Math.min(8, weightBits) : weightBits;

/** Such weights do not give quite the numbers of the model that was trained. */
export const isRounded = (model: Named): boolean => bitsOf(model) <= 8;

/** As the screen shows it. A record has the bare name. */
export const modelName = (model: Named, t: Translate): string =>
  isRounded(model) ? t("roundedModel", { name: model.name, bits: bitsOf(model) }) : model.name;

/** For a caption. The picker cuts off a real model's long name before its "(8-bit)". */
export function roundingNote(source: Source, t: Translate): string {
  const { model } = source;
  return model && isRealModel(source) && isRounded(model)
    ? t("roundedWeights", { bits: model.weightBits })
    : "";
}

/**
 * The models that have been loaded, for a picker. Each value is "model:" and the index. Of those
 * trained on one text, it lists the last that was added, and the `chosen` one.
 */
export function modelOptions(
  { liveSources }: SourceLibrary,
  t: Translate,
  chosen?: Source,
): Option[] {
  const isListed = (source: Source): boolean =>
    !source.corpus ||
    source === chosen ||
    source === liveSources.findLast(({ corpus }) => corpus?.sha256 === source.corpus?.sha256);
  return liveSources.flatMap((source, i): Option[] => {
    // One entry stands for a chat, whether or not it thinks.
    const chatModel = isChat(source) && source.model;
    const name = chatModel ? modelName(chatModel, t) : sourceName(source, t);
    const label = source.trained ? name : t(chatModel ? "chatModel" : "liveModel", { name });
    return isListed(source) ? [[`model:${i}`, label]] : [];
  });
}

export const originNote = ({ presentation: { origin } }: Source, t: Translate): string =>
  origin ? t(...origin) : "";

export function corpusName(corpus: Pick<CorpusRef, "name">, t: Translate): string {
  const title = titleOf(corpus);
  return typeof title === "string" ? title : t(title);
}

/** A model's name, or else what kind of table it is. */
export function sourceName(source: Source, t: Translate, nameOf = modelName): string {
  if (source.presentation.origin) return originNote(source, t);
  const [counts, { trained }] = [countsSpecOf(source), source];
  if (counts) return t("countsOf", { name: corpusName(counts.corpus, t) });
  if (trained) {
    const { corpus, step, settings } = trained;
    const values = { name: corpusName(corpus, t), step: whole(step) };
    return t(step === settings.steps ? "trainedOn" : "trainedOnToStep", values);
  }
  const spec = source.model ? undefined : modelSpecOf(source);
  const title = spec && hubTitleOf(spec);
  const model = title ? { ...spec, name: title } : source.model;
  if (!model) return t("missingSource");
  const name = nameOf(model, t);
  const thinking = thinkingOf(source);
  if (thinking !== undefined) return t(thinking ? "chatThinking" : "chatNotThinking", { name });
  return isChat(source) ? t("chatModel", { name }) : name;
}

/** What a model's files ask for, and is not applied. */
export const loadNotices = ({ model, problem, engine }: Source, t: Translate): string[] =>
  model && !problem ? engine.messages.map((each) => t(each)) : [];

/** What a source says of itself. */
export function sourceNote({ presentation, vocabulary }: Source, t: Translate): string | undefined {
  const [key, values] = presentation.note ?? [];
  return key && t(key, { ...values, count: whole(vocabulary.length) });
}
