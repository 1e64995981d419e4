// The models of one widget beyond the built-in one: the page's own, those that it lists, the hub's, and files.

import type { Engine, Precision } from "../../../engine/api.ts";
import { chatOf, isRealModel } from "../../../sources/model.ts";
import { PRECISIONS, precisionIn } from "../../../sources/model-address.ts";
import { isChat, type Source } from "../../../sources/source.ts";
import { thinkingOf } from "../../../sources/thinking.ts";
import { isWords } from "../../../sources/words.ts";
import { errorOf, messageOf } from "../../../strings/message.ts";
import type { Notice } from "../../../ui/controls/notices.ts";
import type { Host, ListedModel, Models } from "../../../ui/host.ts";
import { lockedPrompt, modelName, sourceName } from "../../../ui/text/source-names.ts";
import { awaitedDraft } from "../../../workspace/actions/records.ts";
import { useDefaultModel, useModel, useSource } from "../../../workspace/actions/sources.ts";
import { hasDraws, tracksOf, type Work } from "../../../workspace/work.ts";
import { TrainedModel } from "../training/trained-model.ts";
import { Addresses } from "./addresses.ts";
import { builtInEngine } from "./built-in.ts";
import { withAdvice } from "./failures.ts";
import { HostedModel } from "./hosted.ts";
import { findKeptModels, HubModel } from "./hub-model.ts";
import { modelsToFree, possibleDrafts, sourcesOnScreen } from "./in-use.ts";
import { copiesIn, hubListOf, listOf } from "./lists.ts";
import { isSameWanted, type Loadable, type Wanted } from "./loadable.ts";
import { nameOf, offerOf, progressOf, stateOfCopy } from "./notices.ts";
import { isOutOfReach, Origins, type OriginsHost } from "./origins.ts";
import { OwnFiles } from "./own-files.ts";
import { RemoteModel } from "./remote.ts";

export type LoaderHost = OriginsHost & Host<"panels" | "records">;

/** What the reader picked from a list, and the source that was in use then. */
type Request = Wanted & { from: Source; fulfil(engine: Engine): void };

const isRefused = (model: Loadable): boolean => model instanceof HubModel && model.isRefused;

export class ModelLoader implements Models {
  readonly addresses: Addresses;
  readonly origins: Origins;
  readonly files: OwnFiles;
  readonly #host: LoaderHost;
  #request: Request | undefined;
  /** What became of a model's copy is said until the work changes. */
  #copy: (Wanted<RemoteModel> & { work?: Work }) | undefined;
  /** The reader's, for the next model. */
  #preferred: Precision | undefined;
  /** What `useOwn` was last called for. */
  #own: { model: Loadable | undefined; precision: Precision } | undefined;

  constructor(host: LoaderHost) {
    this.#host = host;
    this.addresses = new Addresses(host);
    this.origins = new Origins(host, this.addresses);
    this.files = new OwnFiles(host, this);
  }

  get listed(): ListedModel[] {
    return listOf(this.addresses, this.origins, this.#host.t);
  }

  get hub(): Models["hub"] {
    return hubListOf(this.addresses, this.origins, this.#host.t);
  }

  get kept(): Models["kept"] {
    return copiesIn(this.addresses, this.#host.t, async (model, name) => {
      this.#copy = undefined;
      await model.forget();
      this.#host.workspace.say(["modelForgotten", { name }]);
    });
  }

  awaitedBy(source: Source): Wanted | undefined {
    return this.origins.awaitedBy(source);
  }

  /** What the runs on screen lack, and what the reader has picked. */
  get wanted(): Wanted[] {
    return [...(this.#request ? [this.#request] : []), ...this.#awaited];
  }

  get #awaited(): Wanted[] {
    const draft = awaitedDraft(this.#host.workspace);
    return [
      ...sourcesOnScreen(this.#host).map((source) => this.awaitedBy(source)),
      draft && this.origins.likeliest(draft),
      ...possibleDrafts(this.#host).map((source) => this.awaitedBy(source)),
    ].filter((each) => !!each);
  }

  /** One for each model, in however many precisions it is wanted. */
  get notices(): (Notice | undefined)[] {
    const { library, run } = this.#host.workspace;
    const { own } = this.addresses;
    const standsInForOwn =
      isOutOfReach(own) && run.origin.source.model && !run.origin.source.problem;
    const others = [this.files.last, own].flatMap((model) =>
      model && (model.transfer || (model === own && standsInForOwn))
        ? { model, precision: library.precision }
        : [],
    );
    const all = [...this.wanted, ...others];
    const firsts = all.filter((each) => each === all.find(({ model }) => model === each.model));
    return [this.#noticeOfCopy, ...firsts.map((each) => this.#noticeOf(each))];
  }

  /** Whether a notice, with its way out, says what the workspace's message does. */
  get repeatsMessage(): boolean {
    const isSaid = ({ model }: Wanted): boolean =>
      (isOutOfReach(model) || isRefused(model)) && this.#host.workspace.isSaying(model.failure);
    return this.wanted.some(isSaid);
  }

  /** Takes in what has arrived, at any widget's bidding, opens what a run lacks, and frees the rest. */
  review(): void {
    void findKeptModels();
    // An offer that was not taken ends with the choice of another source.
    const { model: picked, from } = this.#request ?? {};
    const isWaiting = picked instanceof RemoteModel && !picked.transfer;
    if (isWaiting && from !== this.#host.workspace.run.origin.source) this.#request = undefined;
    for (const model of this.addresses.all) {
      void model.inspect();
      for (const precision of PRECISIONS) {
        const sha256 = model.engineIn(precision)?.model.sha256;
        if (sha256 && !this.origins.of(sha256).includes(model)) this.adopt({ model, precision });
      }
    }
    for (const wanted of this.#awaited) {
      const { model, precision } = wanted;
      if (model.engineIn(precision)) this.adopt(wanted);
      else if (!model.setback && !model.transfer) void this.#await(wanted, model.open(precision));
    }
    const canReopen = ({ model }: Source): boolean =>
      this.origins.of(model?.sha256).some(({ isAtHand }) => isAtHand);
    for (const model of modelsToFree(this.#host, canReopen))
      this.#host.workspace.library.free(model);
  }

  /**
   * The page's own: the one at its `model` attribute, or else the built-in one. Throws if it fails.
   * With `ifChanged`, it does nothing unless `hub` or `precision` makes that another model.
   */
  async useOwn({ ifChanged = false } = {}): Promise<void> {
    const { workspace, author } = this.#host;
    const { library } = workspace;
    const [address = "", model] = [author.attributes.model, this.addresses.own];
    const precision = precisionIn(author.attributes.precision) ?? "published";
    if (precision !== library.precision) this.#preferred = undefined;
    library.precision = precision;
    // Another host has the same model, so it matters only where that could not be had.
    const { defaultModel } = library;
    const isStuck = defaultModel.problem && !this.awaitedBy(defaultModel);
    const isChanged = precision !== this.#own?.precision || (model !== this.#own.model && isStuck);
    if (ifChanged && !(model && isChanged)) return;
    const own = { model, precision };
    this.#own = own;
    const outcome = await (model ? model.open(precision) : builtInEngine()).catch(messageOf);
    // A slow download must not undo a later choice.
    if (own !== this.#own) return;
    if (outcome) library.makeDefault(address, outcome);
    else library.awaitDefault(address);
    const hasFailed = outcome && "code" in outcome;
    // What has been drawn stays, with the model that drew it.
    if (!hasFailed || !hasDraws(tracksOf(workspace.work)))
      workspace.asAuthor(() => useDefaultModel(workspace, author.attributes.prompt, defaultModel));
    if (hasFailed) throw errorOf(outcome);
  }

  /** Waits for the model of words, if a run on screen lacks it. Its failure is said, not thrown. */
  async settled(): Promise<void> {
    const wanted = this.#awaited.find(({ model }) => model === this.origins.words);
    if (wanted && !wanted.model.setback) await this.#await(wanted, wanted.model.open());
  }

  choose(address: string): void {
    this.#ask({ model: this.addresses.at(address), precision: this.precision });
  }

  whenLoaded(source: Source, use: (loaded: Source) => unknown): void {
    const wanted = this.awaitedBy(source);
    if (wanted) this.#ask(wanted, () => use(this.#host.workspace.library.resolve(source.spec)));
    else use(source);
  }

  otherPrecisionOf(source: Source): ReturnType<Models["otherPrecisionOf"]> {
    const { workspace, t } = this.#host;
    const inUse = this.#roundableOf(source);
    if (!inUse || !source.model) return undefined;
    const { model } = inUse;
    const precision = inUse.precision === "published" ? "8-bit" : "published";
    const isIt = (each: Source): boolean =>
      !!each.model && model.precisionOf(each.model.sha256) === precision;
    if (workspace.library.models.some(isIt)) return undefined;
    return {
      name: modelName({ name: source.model.name, precision }, t),
      load: (use) => this.#ask({ model, precision }, (engine) => use(this.#like(source, engine))),
    };
  }

  /** The engine's chat, if `source` is a chat. */
  #like(source: Source, engine: Engine): Source {
    const model = this.#host.workspace.library.add(engine);
    return isChat(source) ? chatOf(model, thinkingOf(source)) : model;
  }

  get #roundable(): Wanted | undefined {
    return this.#roundableOf(this.#host.workspace.run.origin.source);
  }

  /** Its model, if that could be had in the other precision. */
  #roundableOf(source: Source): Wanted | undefined {
    if (source.problem)
      return source.trained || isWords(source) ? undefined : this.awaitedBy(source);
    const { model: info } = source;
    if (!info || !isRealModel(source) || (info.precision === "published" && info.weightBits <= 8))
      return undefined;
    const origins = this.origins.of(info.sha256);
    const model = origins.find(({ isAtHand }) => isAtHand) ?? origins[0];
    return model && { model, precision: info.precision };
  }

  get canRound(): boolean {
    return !!(this.#request ?? this.#roundable ?? this.addresses.hub);
  }

  get precision(): Precision {
    const { library } = this.#host.workspace;
    return (this.#request ?? this.#roundable)?.precision ?? this.#preferred ?? library.precision;
  }

  usePrecision(precision: Precision): void {
    const { workspace } = this.#host;
    const { source, prompt } = workspace.run.origin;
    const [request, inUse] = [this.#request, this.#roundable];
    const useInPlace = (engine: Engine): void =>
      void useSource(workspace, this.#like(source, engine), prompt);
    this.#preferred = precision;
    if (request && request.model !== inUse?.model) this.#ask({ model: request.model, precision });
    else if (inUse && inUse.precision !== precision) this.#ask({ ...inUse, precision }, useInPlace);
    else this.dropRequest();
  }

  dropRequest(): void {
    this.#request = undefined;
    this.#host.update();
  }

  forgetTrained(): void {
    if (this.#request?.model instanceof TrainedModel) this.#request = undefined;
    this.origins.forgetTrained();
    this.#host.workspace.library.dropTrained(sourcesOnScreen(this.#host));
  }

  loadFile(file: File): Promise<Engine | undefined> {
    return this.files.loadDraft(file);
  }

  /** Gives its engine to the library, and to the runs that wait for it. */
  adopt({ model, precision }: Wanted): void {
    const { workspace, author } = this.#host;
    const { library } = workspace;
    const engine = model.engineIn(precision);
    if (!engine) return;
    const isNew = !this.origins.has(model);
    this.origins.note(model, engine.model.sha256);
    library.add(engine, model instanceof TrainedModel ? model.trained : undefined);
    if (model === this.addresses.own && precision === library.precision)
      library.makeDefault(author.attributes.model ?? "", engine);
    for (const at of library.addresses)
      if (at.precision === precision && this.addresses.at(at.address) === model)
        library.addAt(at, engine);
    this.files.follow(model, engine);
    author.relink();
    if (isNew && model instanceof HostedModel && model.isInDoubt) this.#copy = { model, precision };
  }

  #ask(wanted: Wanted, fulfil = this.#use, loading = wanted.model.open(wanted.precision)): void {
    const { workspace } = this.#host;
    this.#request = { ...wanted, fulfil, from: workspace.run.origin.source };
    workspace.message = undefined;
    void this.#await(wanted, loading);
    this.#host.update();
  }

  #noticeOf(wanted: Wanted): Notice | undefined {
    const { workspace, records, t } = this.#host;
    const { model, precision } = wanted;
    const notNow = { label: t("notNow"), take: () => this.dropRequest() };
    const offer = model === this.#request?.model ? notNow : undefined;
    if (model instanceof TrainedModel) {
      const notice = model.notice(() => void this.#await(wanted, model.train()));
      return notice && { offer, ...notice };
    }
    if (model.transfer || model.engineIn(precision)) return progressOf(model, t);
    const start = (): void => {
      workspace.message = undefined;
      const needsDownload = model instanceof RemoteModel && !model.isAtHand;
      void this.#await(
        wanted,
        needsDownload ? this.#download({ model, precision }) : model.open(precision),
      );
    };
    const open = (files: File | File[]): void => {
      this.files.expectFor(model, files);
      records.openFile(files, "model");
    };
    const isOfRun = sourcesOnScreen(this.#host).some(
      (source) =>
        workspace.library.modelMissedBy(source)?.sha256 && this.awaitedBy(source)?.model === model,
    );
    return offerOf(wanted, { start, open, offer, isOfRun }, t);
  }

  async #await(wanted: Wanted, loading: Promise<Engine | undefined>): Promise<void> {
    const { workspace } = this.#host;
    const { model } = wanted;
    const wasMissed = this.#awaited.some((each) => isSameWanted(each, wanted));
    const wasRequested = isSameWanted(this.#request, wanted);
    try {
      const engine = await loading;
      if (model.setback === "cancelled")
        workspace.say(["loadCancelled", (t) => ({ name: nameOf(wanted, t) })]);
      if (!engine) return;
      const request = isSameWanted(this.#request, wanted) ? this.#request : undefined;
      if (request) this.#request = undefined;
      this.adopt(wanted);
      // The reader may have asked for the other precision since.
      if (wasMissed || (wasRequested && this.#request?.model === model)) return;
      // A slow download must not undo a later choice.
      if (request?.from === workspace.run.origin.source) request.fulfil(engine);
      else if (!(model instanceof TrainedModel))
        workspace.say(["addOnReady", (t) => ({ model: nameOf(wanted, t) })]);
    } catch (error) {
      const canBeOffered = (model instanceof RemoteModel && !model.isAtHand) || isOutOfReach(model);
      if (this.#request?.model === model && (!canBeOffered || isRefused(model)))
        this.#request = undefined;
      workspace.say(isOutOfReach(model) ? messageOf(error) : withAdvice(messageOf(error)), true);
    } finally {
      this.#host.update();
    }
  }

  async #download(wanted: Wanted<RemoteModel>): Promise<Engine | undefined> {
    this.#copy = undefined;
    const engine = await wanted.model.download(wanted.precision);
    if (engine) this.#copy = { ...wanted };
    return engine;
  }

  get #noticeOfCopy(): Notice | undefined {
    const { workspace, t } = this.#host;
    const copy = this.#copy;
    if (!copy) return undefined;
    const { model, precision } = copy;
    const isSettled = !model.keeping && !model.transfer && model !== this.#request?.model;
    if (isSettled) copy.work ??= workspace.work;
    if (copy.work && copy.work !== workspace.work) this.#copy = undefined;
    const wanted = { model, precision };
    const download = (): void => this.#ask(wanted, this.#use, this.#download(wanted));
    return this.#copy && stateOfCopy(model, download, t);
  }

  /** It starts a run, unless one was waiting for it. */
  readonly #use = (engine: Engine): void => {
    const { workspace } = this.#host;
    const source = workspace.library.add(engine);
    const hasStarted = useModel(workspace, source, lockedPrompt(this.#host)) === "started";
    const copy = this.#copy;
    if (hasStarted && copy?.model.engineIn(copy.precision) !== engine)
      workspace.say(["modelLoaded", (t) => ({ name: sourceName(source, t) })]);
  };
}
