// Makes a record's model again, from the text and the settings that the record names.

import type { Engine, TrainOptions } from "../../engine/api.ts";
import { load, train } from "../../engine/index.ts";
import type { Corpus } from "../../sources/corpus.ts";
import type { Training } from "../../sources/source.ts";
import { failure } from "../../strings/message.ts";

/** `wanted` is empty for a model that a page's author asks for, until it has been trained. */
export function checkTrainedAlike(made: string, wanted: string): void {
  if (wanted && made !== wanted)
    throw failure("trainedOtherwise", { made: made.slice(0, 8), wanted: wanted.slice(0, 8) });
}

/** Throws unless that gives the file with this hash. */
export async function trainAgain(
  corpus: Corpus,
  { settings, step }: Training,
  sha256: string,
  listeners: Pick<TrainOptions, "signal" | "onProgress">,
): Promise<Engine> {
  const trained = await train(corpus.text, { ...settings, until: step, ...listeners });
  checkTrainedAlike(trained.sha256, sha256);
  return load({ model: trained.model });
}
