import type { Library } from "../sources/library.ts";
import { isChat, type Source } from "../sources/source.ts";
import type { Host } from "./feature.ts";
import { whole } from "./numbers.ts";
import type { Option } from "./pieces.ts";
import type { Translate } from "./strings.ts";

/** The prompt that a change of source must keep, if there is one. */
export const lockedPrompt = (host: Host): string | undefined =>
  host.isLocked("prompt") ? host.workspace.run.origin.prompt : undefined;

/** The loaded models, for a picker. Each value is "model:" and the index. */
export const modelOptions = ({ liveSources }: Library, t: Translate): Option[] =>
  liveSources.map((source, i) => [
    `model:${i}`,
    t(isChat(source) ? "chatModel" : "liveModel", { name: source.engine.model.name }),
  ]);

/** A model's name, or else what kind of table it is. */
export function sourceName(source: Source, t: Translate): string {
  const { look, problem, engine } = source;
  if (look.origin) return t(...look.origin);
  if (problem) return t("missingSource");
  return isChat(source) ? t("chatModel", { name: engine.model.name }) : engine.model.name;
}

/** What a source says of itself. */
export function sourceNote(
  { look, vocabulary, subwords }: Source,
  t: Translate,
): string | undefined {
  if (subwords) return t("subwordsNote", { count: whole(vocabulary.length) });
  const [key, values] = look.note ?? [];
  return key && t(key, { ...values, count: whole(vocabulary.length) });
}
