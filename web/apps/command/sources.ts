// Gets what a record's sources need: an add-on, a text, its counts, or a model that is trained again.

import { TRAIN_DEFAULTS } from "../../engine/defaults.ts";
import { load } from "../../engine/index.ts";
import { addOnFile, isAddOn } from "../../sources/add-ons.ts";
import {
  type Corpus,
  type CorpusRef,
  corpusOf,
  inShort,
  isSample,
  SAMPLES_FILE,
  sampleText,
} from "../../sources/corpus.ts";
import type { SourceLibrary } from "../../sources/library.ts";
import { countsSpecOf, type Source, type SourceSpec, type Training } from "../../sources/source.ts";
import { WORDS } from "../../sources/words.ts";
import { failure, type Message, message } from "../../strings/message.ts";
import { takeCorpora } from "../../workspace/records/corpora.ts";
import type { RunRecord } from "../../workspace/records/format.ts";
import { trainAgain } from "../../workspace/records/trained.ts";
import type { Options } from "./command.ts";
import { SHIPPED_WORDS, wayToGive } from "./models.ts";
import { withTrainingBar } from "./train.ts";

/** Records are other people's, so one command trains no more than this many steps of the usual size. */
const MOST_TRAINING = 20 * TRAIN_DEFAULTS.steps;
/** A class's records mostly share a text, so idle counts stay up to this much. */
const MOST_IDLE_BYTES = 512 * 2 ** 20;

const runBeside = (file: string): Promise<unknown> => import(new URL(file, import.meta.url).href);

function costOf({ settings, step }: Training): number {
  const sizeOf = ({ width, layers, window }: Training["settings"]): number =>
    layers * window * width * (6 * width + window);
  return Math.max(1, step) * Math.max(1, sizeOf(settings) / sizeOf(TRAIN_DEFAULTS));
}

const optionsFor = ({ settings, step }: Training): string =>
  Object.entries({ ...settings, until: step })
    .map(([name, value]) => `--${name} ${value}`)
    .join(" ");

export class SourceFinder {
  readonly #library: SourceLibrary;
  readonly #mayTrain: boolean;
  #trainingLeft = MOST_TRAINING;

  constructor(library: SourceLibrary, options: Options) {
    this.#library = library;
    this.#mayTrain = !!options.train;
  }

  /** Whatever is not to be had stays missing, and `lackOf` says how to give it. */
  async prepare(record: RunRecord, specs: readonly SourceSpec[]): Promise<void> {
    const library = this.#library;
    await takeCorpora(record, library, specs);
    const sources = specs.map((spec) => library.resolve(spec));
    const needed = sources.flatMap((source) => countsSpecOf(source) ?? []);
    library.corpora.freeIdle(needed, MOST_IDLE_BYTES);
    for (const { addOn, corpus, spec } of sources) {
      // If it is not beside the command, the source says so.
      if (addOn && isAddOn(addOn)) await runBeside(addOnFile(addOn)).catch(() => {});
      if (addOn === WORDS && library.words.problem)
        library.add(await load({ model: SHIPPED_WORDS }));
      const text = corpus && (await this.#find(corpus));
      const missed = library.modelMissedBy(await library.prepare(spec));
      if (text && missed?.trained && this.#mayTrain)
        await this.#train(text, missed.trained, missed.sha256);
    }
  }

  /** In place of the page's advice, which is to click or to drop a file. `all` are its record's sources. */
  lackOf(source: Source, all: readonly Source[] = []): Message | undefined {
    const { problem, corpus, trained } = source;
    if (!problem || problem.code === "noChat") return undefined;
    if (!corpus) {
      const missed = this.#library.modelMissedBy(source);
      const models = all.flatMap(({ spec }) => ("sha256" in spec ? spec : []));
      return missed && wayToGive(missed, models);
    }
    if (!trained) return message("giveCorpus", inShort(corpus));
    const hasText = !!this.#library.corpora.get(corpus.sha256);
    return message(hasText ? "giveModel" : "giveModelOrCorpus", inShort(corpus));
  }

  async #find({ name, sha256 }: CorpusRef): Promise<Corpus | undefined> {
    const { corpora } = this.#library;
    if (!corpora.get(sha256) && isSample(name)) {
      await runBeside(SAMPLES_FILE);
      corpora.add(await corpusOf(name, sampleText(name) ?? ""));
    }
    return corpora.get(sha256);
  }

  async #train(corpus: Corpus, training: Training, sha256: string): Promise<void> {
    const cost = costOf(training);
    if (cost > this.#trainingLeft)
      throw failure("tooMuchTraining", { options: optionsFor(training) });
    this.#trainingLeft -= cost;
    const engine = await withTrainingBar((onProgress) =>
      trainAgain(corpus, training, sha256, { onProgress }),
    );
    this.#library.add(engine, training);
  }
}
