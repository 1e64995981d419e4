// The texts of one widget: it brings them in, finds those that a run lacks, and has them counted.

import {
  type Corpus,
  type CorpusRef,
  corpusOf,
  isSample,
  SAMPLES,
  type Sample,
  sampleText,
} from "../../../sources/corpus.ts";
import { readCorpus } from "../../../sources/corpus-file.ts";
import type { Counting } from "../../../sources/counting.ts";
import { countsSpecOf, type Source } from "../../../sources/source.ts";
import { failure } from "../../../strings/message.ts";
import type { Notice } from "../../../ui/controls/notices.ts";
import type { Texts } from "../../../ui/host.ts";
import { corpusName, lockedPrompt } from "../../../ui/text/source-names.ts";
import { countingBeside, recount } from "../../../workspace/actions/counts.ts";
import { useSource } from "../../../workspace/actions/sources.ts";
import type { AddOnLoader } from "../models/add-on-loader.ts";
import { sourcesOnScreen } from "../models/in-use.ts";
import type { AuthorHost } from "../services/author.ts";
import { fetchCorpus, keepCorpus, keptCorpus, sampleCorpus } from "./finding.ts";

type TextHost = AuthorHost<"store"> & { readonly addOns: AddOnLoader };

/** Idle counts stay up to this much in all, so that Undo mostly finds them there. */
const MOST_IDLE_BYTES = 48 * 2 ** 20;

export class TextLoader implements Texts {
  pending: Texts["pending"];
  readonly #host: TextHost;
  /** The text and the counting that were last in use. */
  #last: { corpus?: CorpusRef; counting?: Counting } = {};
  /** Grows with each request, so that a slow one knows that it has been overtaken. */
  #requests = 0;
  /** By hash and unit. One that failed stays, and is not tried again unasked. */
  readonly #searches = new Map<string, "running" | "failed">();
  /** The counts that a view has asked for since the last review. */
  #viewed: Source[] = [];
  readonly #kept = new Set<string>();

  constructor(host: TextHost) {
    this.#host = host;
  }

  get #source(): Source {
    return this.#host.workspace.run.origin.source;
  }

  get ref(): CorpusRef | undefined {
    return this.#source.corpus ?? this.#last.corpus ?? this.#host.workspace.library.corpora.own;
  }

  get current(): Corpus | undefined {
    return this.ref && this.#host.workspace.library.corpora.get(this.ref.sha256);
  }

  get counting(): Counting {
    const { library } = this.#host.workspace;
    const isCounts = countsSpecOf(this.#source);
    return (!isCounts && this.#last.counting) || countingBeside(library, this.#source);
  }

  get samples(): readonly Sample[] {
    return this.#host.addOns.canLoad || sampleText("english") ? SAMPLES : [];
  }

  get notices(): (Notice | undefined)[] {
    const { t } = this.#host;
    const awaited = this.#inUse.find((source) => this.isAwaited(source))?.corpus;
    const busy = this.pending ?? (awaited && { ...awaited, isCounting: true });
    const label = busy?.isCounting ? "countingCorpus" : "opening";
    return [busy && { text: t(label, { name: corpusName(busy, t) }), isBusy: true }];
  }

  countsOf(changes: Partial<Counting> = {}): Source | undefined {
    const { corpora } = this.#host.workspace.library;
    const source = this.ref && corpora.counts(this.ref, { ...this.counting, ...changes });
    if (!source) return undefined;
    this.#viewed.push(source);
    this.#mend(source);
    return source.problem ? undefined : source;
  }

  isAwaited(source: Source): boolean {
    return (
      !!source.problem && !!countsSpecOf(source) && this.#searches.get(keyOf(source)) !== "failed"
    );
  }

  async find(ref: CorpusRef): Promise<Corpus | undefined> {
    const { workspace, store, addOns } = this.#host;
    const { corpora } = workspace.library;
    if (corpora.get(ref.sha256)) return corpora.get(ref.sha256);
    let corpus = await keptCorpus(store, ref);
    if (!corpus && isSample(ref.name) && this.samples.length > 0)
      corpus = await addOns.samples().then(() => sampleCorpus(ref.name as Sample));
    if (corpus?.sha256 === ref.sha256) corpora.add(corpus);
    return corpora.get(ref.sha256);
  }

  bringText(text: string, name = ""): Promise<void> {
    return this.#bring(name, () => corpusOf(name, text));
  }

  bringFile(file: File): Promise<void> {
    return this.#bring(file.name, () => readCorpus(file.name, file));
  }

  chooseSample(id: Sample): Promise<void> {
    return this.#bring(id, () => this.load(id));
  }

  /** By a value of the `corpus` attribute. */
  async load(address: string): Promise<Corpus> {
    if (!isSample(address)) return fetchCorpus(address);
    await this.#host.addOns.samples();
    return sampleCorpus(address);
  }

  useCounts(changes: Partial<Counting> = {}, gesture?: unknown, ref = this.ref): void {
    const { workspace } = this.#host;
    if (!ref) return;
    const counting = { ...this.counting, ...changes };
    const source = workspace.library.corpora.counts(ref, counting);
    const request = ++this.#requests;
    this.pending = undefined;
    if (!source.problem) this.#use(source, gesture);
    else this.#count(ref, counting, request).catch((error) => workspace.report(error));
  }

  /** Before each render: counts what is on screen, keeps its text for a reload, and frees the rest. */
  review(): void {
    const { workspace, store } = this.#host;
    const { corpora } = workspace.library;
    const spec = countsSpecOf(this.#source);
    this.#last = { corpus: this.ref, counting: spec ? this.counting : this.#last.counting };
    const used = [...this.#inUse, ...this.#viewed];
    this.#viewed = [];
    for (const source of used) {
      this.#mend(source);
      const corpus = source.corpus && corpora.get(source.corpus.sha256);
      if (!corpus || this.#kept.has(corpus.sha256)) continue;
      this.#kept.add(corpus.sha256);
      void keepCorpus(store, corpus);
    }
    if (workspace.jobs.progress === undefined && !this.pending)
      corpora.freeIdle(
        used.flatMap((source) => countsSpecOf(source) ?? []),
        MOST_IDLE_BYTES,
      );
  }

  get #inUse(): Source[] {
    return sourcesOnScreen(this.#host);
  }

  #mend(source: Source): void {
    const spec = source.problem && countsSpecOf(source);
    if (!spec || this.#searches.has(keyOf(source))) return;
    const { workspace, author } = this.#host;
    const key = keyOf(source);
    this.#searches.set(key, "running");
    const search = async (): Promise<boolean> => {
      await this.find(spec.corpus);
      return !(await workspace.library.corpora.count(spec.corpus, spec)).problem;
    };
    void search()
      .catch((error) => workspace.report(error))
      .then((isFound) => {
        if (isFound) this.#searches.delete(key);
        else this.#searches.set(key, "failed");
        author.relink();
      });
  }

  async #bring(name: string, read: () => Promise<Corpus>): Promise<void> {
    const { workspace, author } = this.#host;
    const request = ++this.#requests;
    const corpus = await this.#while({ name, isCounting: false }, request, read);
    const isMissed = this.#inUse.some(
      (each) => each.problem && each.corpus?.sha256 === corpus.sha256,
    );
    if (!isMissed && author.isLocked("source")) throw failure("sourceLocked", {}, "source");
    workspace.library.corpora.add(corpus);
    this.#searches.clear();
    if (isMissed) author.relink();
    else if (request === this.#requests) await this.#count(corpus, this.counting, request);
  }

  async #count(ref: CorpusRef, counting: Counting, request: number): Promise<void> {
    const { workspace } = this.#host;
    const from = this.#source;
    const source = await this.#while({ name: ref.name, isCounting: true }, request, async () => {
      await this.find(ref);
      return workspace.library.corpora.count(ref, counting);
    });
    // A slow count must not undo a later choice.
    if (request === this.#requests && from === this.#source) this.#use(source);
  }

  async #while<Result>(
    pending: Texts["pending"],
    request: number,
    work: () => Promise<Result>,
  ): Promise<Result> {
    this.pending = pending;
    this.#host.update();
    try {
      return await work();
    } finally {
      if (request === this.#requests) this.pending = undefined;
      this.#host.update();
    }
  }

  #use(source: Source, gesture?: unknown): void {
    const { workspace, author } = this.#host;
    const { origin } = workspace.run;
    const isSameText = origin.source.corpus?.sha256 === source.corpus?.sha256;
    if (isSameText && countsSpecOf(origin.source)) {
      recount(workspace, source, gesture);
      return;
    }
    // The author's prompt was written for another text.
    const isAuthors = !isSameText && origin.prompt === author.initialWork.main.run.origin.prompt;
    const isOwn = source.corpus?.sha256 === workspace.library.corpora.own?.sha256;
    const example = isAuthors && !isOwn ? source.examplePrompt : undefined;
    useSource(workspace, source, lockedPrompt(this.#host) ?? example);
  }
}

const keyOf = (source: Source): string => `${source.corpus?.sha256} ${countsSpecOf(source)?.unit}`;
