import type { Library } from "../sources/library.ts";
import type { Source } from "../sources/source.ts";
import { whole } from "./numbers.ts";
import type { Option } from "./pieces.ts";
import type { Translate } from "./strings.ts";

/** The loaded models, for a picker. Each value is "model:" and the index. */
export const modelOptions = ({ models }: Library, t: Translate): Option[] =>
  models.map(({ engine }, i) => [`model:${i}`, t("liveModel", { name: engine.model.name })]);

/** A model's name, or else what kind of table it is. */
export function sourceName({ look, problem, engine }: Source, t: Translate): string {
  if (look.origin) return t(...look.origin);
  return problem ? t("missingSource") : engine.model.name;
}

/** What a source says of itself. */
export function sourceNote({ look, vocabulary }: Source, t: Translate): string | undefined {
  const [key, values] = look.note ?? [];
  return key && t(key, { ...values, count: whole(vocabulary.length) });
}
