// The small model of word pieces that ships as an add-on. Records name it by its hash, as any other.

import { addOnFile } from "./add-ons.ts";
import type { ModelInfo, Source } from "./source.ts";

/** Its value of the `source` attribute, and the id of its add-on. */
export const WORDS = "words";
export const WORDS_FILE = addOnFile(WORDS);

/** Of models/stories-words.gguf, so that it can be listed and recorded before it is loaded. */
export const WORDS_MODEL: ModelInfo = {
  name: "stories-words",
  sha256: "09c066557fd5615d67088c6d11503234e42c27036791a6ef46b64bbb65467b81",
  weightBits: 8,
  precision: "published",
  repository: null,
  vocabularySize: 2048,
  hasChat: false,
  thinksUnasked: undefined,
};

/** Loaded or not, and whichever way it came. */
export const isWords = ({ choice }: Source): boolean => choice === WORDS;
