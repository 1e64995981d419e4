// The small model of word pieces that ships as an add-on. Records name it by its hash, as any other.

import { addOnFile } from "./add-ons.ts";
import type { ModelInfo, Source } from "./source.ts";

/** Its value of the `source` attribute, and the id of its add-on. */
export const WORDS = "words";
export const WORDS_FILE = addOnFile(WORDS);

/** Of models/stories-words.gguf, so that it can be listed and recorded before it is loaded. */
export const WORDS_MODEL: ModelInfo = {
  name: "stories-words",
  sha256: "e6cfaa29960cd63c629b405b555bb4305317c6cf4525dcb5aab924edbb111cd3",
  weightBits: 8,
  precision: "published",
  repository: null,
  vocabularySize: 2048,
  hasChat: false,
  thinksUnasked: undefined,
};

/** Loaded or not, and whichever way it came. */
export const isWords = ({ choice }: Source): boolean => choice === WORDS;
