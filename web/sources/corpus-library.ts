// The texts that one widget has at hand, and their counts.

import { nextTurn } from "../base/turns.ts";
import type { AnyEngine, CountEngine } from "../engine/api.ts";
import { TRAIN_DEFAULTS } from "../engine/defaults.ts";
import { count } from "../engine/index.ts";
import type { Message } from "../strings/message.ts";
import { type Corpus, type CorpusRef, refOf } from "./corpus.ts";
import { type Counting, countingOf, DEFAULT_COUNTING } from "./counting.ts";
import { countSource, freeCounts, uncountedSource } from "./counts.ts";
import type { CountsSpec, Source, Training } from "./source.ts";

type Unit = Counting["unit"];

/** One text counted by one unit, and a source for each way of using that. */
interface Counted {
  sha256: string;
  engine: CountEngine;
  sources: Map<string, Source>;
}

export const countsKey = ({ sha256 }: CorpusRef, unit: Unit): string => `${sha256} ${unit}`;

/** All the widgets of a page count a text once. Weak, so that it goes when the last lets go. */
const shared = new Map<string, WeakRef<CountEngine> | Promise<CountEngine>>();

function countOnce(corpus: Corpus, unit: Unit): Promise<CountEngine> {
  const key = countsKey(corpus, unit);
  const known = shared.get(key);
  const engine = known instanceof WeakRef ? known.deref() : known;
  if (engine) return Promise.resolve(engine);
  const counting = count(corpus.text, { unit });
  shared.set(key, counting);
  counting.then(
    (done) => shared.set(key, new WeakRef(done)),
    () => shared.delete(key),
  );
  return counting;
}

export class CorpusLibrary {
  /** The page's own text and way of counting, which `source="counts"` stands for. */
  own: CorpusRef | undefined;
  /** Why the page could not fetch its own, which has no hash until the reader brings it. */
  ownProblem: Message | undefined;
  ownCounting: Counting = DEFAULT_COUNTING;
  /** The `training` attribute. The seed is the widget's. */
  ownTraining: Partial<Omit<Training["settings"], "seed">> = {};
  readonly #sampler: AnyEngine;
  readonly #texts = new Map<string, Corpus>();
  readonly #counted = new Map<string, Counted>();

  constructor(sampler: AnyEngine) {
    this.#sampler = sampler;
  }

  /** Oldest first. */
  get all(): Corpus[] {
    return [...this.#texts.values()];
  }

  get(sha256: string): Corpus | undefined {
    return this.#texts.get(sha256);
  }

  /** The settings of the training that the page sets up. */
  trainingWith(seed: string): Training["settings"] {
    return { ...TRAIN_DEFAULTS, ...this.ownTraining, seed };
  }

  /** It must come from `corpusOf`, which is what makes its hash true. */
  add(corpus: Corpus): void {
    const address = corpus.address ?? this.get(corpus.sha256)?.address;
    this.#texts.delete(corpus.sha256);
    this.#texts.set(corpus.sha256, { ...corpus, address });
  }

  /** At once. It has a `problem` until `count` has been awaited for its text and unit. */
  counts(given: CorpusRef, counting: Counting): Source {
    const ref = given.sha256 ? given : (this.own ?? given);
    const spec: CountsSpec = { kind: "counts", corpus: refOf(ref), ...countingOf(counting) };
    const [corpus, counted] = [this.get(ref.sha256), this.#counted.get(countsKey(ref, spec.unit))];
    if (!corpus || !counted) {
      const source = uncountedSource(this.#sampler, spec, corpus);
      return !ref.sha256 && this.ownProblem ? { ...source, problem: this.ownProblem } : source;
    }
    const { context, smoothing } = spec;
    const key = JSON.stringify([ref.name, context, smoothing]);
    const source =
      counted.sources.get(key) ??
      countSource(counted.engine.counts.with({ context, smoothing }), spec, corpus);
    counted.sources.set(key, source);
    return source;
  }

  /** The source has a `problem` only if its text is not at hand. Throws if it cannot be counted. */
  async count(ref: CorpusRef, counting: Counting): Promise<Source> {
    const [corpus, key] = [this.get(ref.sha256), countsKey(ref, counting.unit)];
    if (corpus && !this.#counted.has(key)) {
      const engine = await countOnce(corpus, counting.unit);
      if (!this.#counted.has(key))
        this.#counted.set(key, { sha256: ref.sha256, engine, sources: new Map() });
      // With a large vocabulary, a source takes a turn of its own, and so does its first render.
      await nextTurn();
      this.counts(ref, counting);
      await nextTurn();
    }
    return this.counts(ref, counting);
  }

  /** Lets go of every text but these and the page's own. */
  keepOnly(refs: readonly CorpusRef[]): void {
    const kept = new Set([...refs, this.own].map((ref) => ref?.sha256));
    for (const sha256 of this.#texts.keys()) if (!kept.has(sha256)) this.#texts.delete(sha256);
  }

  /** Lets go of the counts that none of `used` needs, but for the newest that fit in `room` bytes. */
  freeIdle(used: readonly CountsSpec[], room: number): void {
    const needed = new Set(used.map(({ corpus, unit }) => countsKey(corpus, unit)));
    for (const [key, { sha256, engine, sources }] of [...this.#counted].reverse()) {
      if (needed.has(key)) continue;
      if (this.get(sha256)) room -= engine.memoryBytes;
      if (this.get(sha256) && room >= 0) continue;
      this.#counted.delete(key);
      for (const source of sources.values()) freeCounts(source, this.#sampler, this.get(sha256));
    }
  }
}
