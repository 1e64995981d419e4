// Which training a widget shows, and what the reader does with it.

import { titleOf } from "../../../sources/corpus.ts";
import type { Source, Training } from "../../../sources/source.ts";
import { failure } from "../../../strings/message.ts";
import type { Notice } from "../../../ui/controls/notices.ts";
import type { Host } from "../../../ui/host.ts";
import { whole } from "../../../ui/text/numbers.ts";
import { corpusName, lockedPrompt } from "../../../ui/text/source-names.ts";
import type { Trainings } from "../../../ui/trainings.ts";
import { useSource } from "../../../workspace/actions/sources.ts";
import { keyOf, type Recipe } from "../../../workspace/training/recipe.ts";
import type { TrainingSession } from "../../../workspace/training/session.ts";
import { hasDraws, sourceOf, tracksOf, type Work } from "../../../workspace/work.ts";
import { sourcesOnScreen } from "../models/in-use.ts";
import { hearOfTraining, type News, type Sessions, sessionsIn } from "./sessions.ts";
import { TrainedModel } from "./trained-model.ts";

/** Layout and painting take time that no script can measure. */
const MILLISECONDS_BETWEEN_REPORTS = 250;

type TrainingHost = Host<
  "author" | "panels" | "models" | "corpora" | "store" | "trainings" | "records"
>;

/** Whether another source could cost the reader a drawn text, or a lane its model. */
const hasMuchToLose = (work: Work): boolean =>
  !!work.homework ||
  hasDraws([...tracksOf(work), ...work.earlierLanes]) ||
  work.lanes.map(sourceOf).some((own) => own !== sourceOf(work.main) && !own.corpus);

export class WidgetTrainings implements Trainings {
  shown: TrainingSession | undefined;
  readonly #host: TrainingHost;
  /** Renders, unless that would take too much of the time. */
  readonly #showProgress: () => void;
  #nextReportAt = 0;
  /** What the reader has turned to. Without it, the text and the author decide. */
  #recipe: Recipe | undefined;
  /** A point that is not the source: it is on its way, or the source is locked. */
  #picked: number | undefined;
  /** The one that this widget set running. */
  #running: TrainingSession | undefined;
  /** A round that ended while the reader had other work. It is on offer until the source changes. */
  #finished: Training | undefined;
  /** One that was paused when the reader turned to another. */
  #setAside: TrainingSession | undefined;
  /** As they were at the last review. */
  #last: { source: Source; text: string | undefined; seed: string } | undefined;
  readonly #models = new Map<string, TrainedModel>();

  constructor(host: TrainingHost, showProgress: () => void) {
    this.#host = host;
    this.#showProgress = showProgress;
  }

  get #sessions(): Sessions {
    return sessionsIn(this.#host.store);
  }

  get #source(): Source {
    return this.#host.workspace.run.origin.source;
  }

  get begun(): readonly Recipe[] {
    return this.#sessions.begun;
  }

  get chosen(): Trainings["chosen"] {
    const { trained, problem } = this.#source;
    const inUse = trained && keyOf(trained) === this.shown?.key ? trained.step : undefined;
    const step = this.#picked ?? inUse;
    return step === undefined ? undefined : { step, isSource: step === inUse && !problem };
  }

  get notice(): Notice | undefined {
    const { t } = this.#host;
    const [finished, aside] = [this.#finished, this.#setAside];
    const dismiss = (): void => {
      this.#finished = this.#setAside = undefined;
      this.#host.update();
    };
    const others = [{ label: t("notNow"), take: dismiss }];
    if (aside) {
      const text = t("trainingSetAside", { name: corpusName(aside.recipe.corpus, t) });
      return { text, others, offer: { label: t("goOn"), take: () => this.#trainRound(aside) } };
    }
    if (!finished) return undefined;
    const values = { step: whole(finished.step) };
    const offer = { label: t("useStep", values), take: () => this.#use(finished) };
    return { text: t("trainingDone", values), offer, others };
  }

  /** While the element is on its page. */
  listen(signal: AbortSignal): void {
    hearOfTraining((news) => this.#hear(news), signal);
    signal.addEventListener("abort", () => this.#running?.pause());
  }

  /** Before each render: follows the source, the text and the seed. */
  review(): void {
    const { workspace, corpora, panels } = this.#host;
    const [source, text] = [this.#source, corpora.ref?.sha256];
    const { seed } = workspace.work.main.lastGoodSettings;
    // A widget that has no text leaves the browser's store alone.
    if (!text && !this.#last && !panels.isOpen("training")) return;
    const now = { source, text, seed };
    const last = this.#last ?? now;
    this.#last = now;
    if (text !== last.text && text !== this.#recipe?.corpus.sha256) this.#recipe = undefined;
    if (source !== last.source) {
      this.#picked = this.#finished = undefined;
      // To look at an earlier model is no reason to stop the training of another.
      if (!(this.#running && this.#recipe)) this.#recipe = source.trained ?? this.#recipe;
    }
    const recipe = this.#recipe;
    if (recipe && seed !== last.seed && !this.shown?.curve && !this.#sessions.hasBegun(recipe))
      this.#recipe = { ...recipe, settings: { ...recipe.settings, seed } };
    this.#turnTo(this.#recipe ?? this.#likeliest(seed));
  }

  forget(): void {
    this.shown = this.#recipe = this.#finished = this.#running = this.#setAside = undefined;
    this.#models.clear();
  }

  show(recipe: Recipe): void {
    this.#recipe = recipe;
    this.#turnTo(recipe);
    this.#host.update();
  }

  start(): void {
    if (this.shown) void this.#trainRound(this.shown);
  }

  async run(session: TrainingSession, goal: number): Promise<boolean> {
    const { corpus } = session.recipe;
    const text = async (): Promise<string> => {
      const found = await this.#host.corpora.find(corpus);
      if (!found) throw failure("corpusNeeded", { name: titleOf(corpus) });
      return found.text;
    };
    this.show(session.recipe);
    [this.#running, this.#finished] = [session, undefined];
    void this.#sessions.list(session);
    const isDone = await session.run(goal, text);
    if (this.#running === session && session.goal === undefined) this.#running = undefined;
    return isDone;
  }

  choose(step: number): void {
    const { shown } = this;
    if (!shown) return;
    [this.#recipe, this.#picked] = [shown.recipe, step];
    void this.#sessions.list(shown);
    if (!this.#host.author.isLocked("source")) this.#use({ ...shown.recipe, step });
    this.#host.update();
  }

  async fileAt(step: number): Promise<Uint8Array<ArrayBuffer> | undefined> {
    const { shown } = this;
    const file = await shown?.fileAt(step);
    if (file || !shown) return file;
    return (await this.run(shown, step)) ? shown.fileAt(step) : undefined;
  }

  /** `sha256` is empty where a source does not say. */
  modelOf(trained: Training, sha256: string): TrainedModel {
    const key = `${keyOf(trained)} ${trained.step} ${sha256}`;
    const model = this.#models.get(key) ?? new TrainedModel(this.#host, trained, sha256);
    this.#models.set(key, model);
    return model;
  }

  #likeliest(seed: string): Recipe | undefined {
    const { corpora } = this.#host.workspace.library;
    const [corpus, { trained }] = [this.#host.corpora.ref, this.#source];
    const isAuthors = Object.keys(corpora.ownTraining).length > 0;
    if (trained && (isAuthors || !this.#sessions.hasBegun(trained))) return trained;
    if (!corpus) return this.begun[0];
    const latest = !isAuthors && this.begun.find((each) => each.corpus.sha256 === corpus.sha256);
    return latest || { corpus, settings: corpora.trainingWith(seed) };
  }

  #turnTo(recipe: Recipe | undefined): void {
    const [session, running] = [recipe && this.#sessions.of(recipe), this.#running];
    if (session !== this.shown) this.#picked = undefined;
    if (session === this.#setAside) this.#setAside = undefined;
    this.shown = session;
    if (!running || running === session) return;
    this.#running = undefined;
    running.pause();
    this.#setAside = running;
  }

  async #trainRound(session: TrainingSession): Promise<void> {
    const { workspace, author } = this.#host;
    const [before, step] = [workspace.run, session.nextEnd];
    if (!(await this.run(session, step)) || author.isLocked("source")) return;
    const { run, work, jobs } = workspace;
    const { trained } = run.origin.source;
    const hasMovedOn = run.origin.source !== before.origin.source || jobs.progress !== undefined;
    if (trained?.step === step && keyOf(trained) === session.key) return;
    if (hasMovedOn || hasMuchToLose(work)) this.#finished = { ...session.recipe, step };
    else this.#use({ ...session.recipe, step });
    this.#host.update();
  }

  #use(trained: Training): void {
    const { workspace, models } = this.#host;
    models.whenLoaded(workspace.library.trainedAs(trained), (source) => {
      if (source !== this.#source) useSource(workspace, source, lockedPrompt(this.#host));
    });
  }

  #hear({ session, isProgress }: News): void {
    const host = this.#host;
    const isAwaited = (source: Source): boolean =>
      !!source.problem && !!source.trained && keyOf(source.trained) === session?.key;
    const isShown = !session || session === this.shown;
    if (!isProgress) {
      if (session) for (const model of this.#models.values()) model.hear(session);
      if (isShown || sourcesOnScreen(host).some(isAwaited)) host.update();
    } else if (performance.now() >= this.#nextReportAt) {
      this.#nextReportAt = performance.now() + MILLISECONDS_BETWEEN_REPORTS;
      const models = [...this.#models.values()];
      if ((isShown && host.panels.isOpen("training")) || models.some(({ setback }) => setback))
        this.#showProgress();
    }
  }
}
