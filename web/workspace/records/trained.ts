// Makes a record's model again, from the text and the settings that the record names.

import type { Engine, TrainOptions } from "../../engine/api.ts";
import { load, train } from "../../engine/index.ts";
import { type Corpus, titleOf } from "../../sources/corpus.ts";
import type { Training } from "../../sources/source.ts";
import { failure } from "../../strings/message.ts";

/** Throws unless that gives the file with this hash. */
export async function trainAgain(
  corpus: Corpus,
  { settings, step }: Training,
  sha256: string,
  listeners: Pick<TrainOptions, "signal" | "onProgress">,
): Promise<Engine> {
  const options = { ...settings, until: step, ...listeners };
  const trained = await train(corpus.text, options);
  // A model that a page's author asks for has no hash until it has been trained.
  if (sha256 && trained.sha256 !== sha256)
    throw failure("trainsOtherwise", { name: titleOf(corpus) });
  return load({ model: trained.model });
}
