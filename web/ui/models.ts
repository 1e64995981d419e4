import type { Library } from "../sources/library.ts";
import type { Option } from "./pieces.ts";
import type { Translate } from "./strings.ts";

/** The loaded models, for a picker. Each value is "model:" and the index. */
export const modelOptions = ({ models }: Library, t: Translate): Option[] =>
  models.map(({ engine }, i) => [`model:${i}`, t("liveModel", { name: engine.model.name })]);
