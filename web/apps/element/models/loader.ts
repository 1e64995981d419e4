// The models of one widget beyond the built-in one: the page's own, those that it lists, and files.

import type { Engine } from "../../../engine/api.ts";
import { hasModel, type ModelSpec, type Source } from "../../../sources/source.ts";
import { errorOf, messageOf } from "../../../strings/message.ts";
import type { Notice } from "../../../ui/controls/notices.ts";
import type { ListedModel, Models } from "../../../ui/host.ts";
import { lockedPrompt, modelName, sourceName } from "../../../ui/text/source-names.ts";
import { awaitedDraft } from "../../../workspace/actions/records.ts";
import {
  relink,
  useDefaultModel,
  useModel,
  useUnlessAwaiting,
} from "../../../workspace/actions/sources.ts";
import { hasDraws, tracksOf, type Work } from "../../../workspace/work.ts";
import type { AuthorHost } from "../services/author.ts";
import type { WidgetTrainings } from "../training/service.ts";
import { TrainedModel } from "../training/trained-model.ts";
import { builtInEngine } from "./built-in.ts";
import { HostedModel, hostedAt } from "./hosted.ts";
import { modelsToFree, possibleDrafts, sourcesOnScreen } from "./in-use.ts";
import { KeptFile, keepFile } from "./kept-file.ts";
import { type Loadable, ModelFile } from "./loadable.ts";
import { likeliestFor } from "./matching.ts";
import { offerOf, progressOf, stateOfCopy } from "./notices.ts";
import { inMegabytes } from "./transfer.ts";

/** With commas or new lines between them, so that a name may hold a space, or else with spaces. */
export const readAddresses = (text: string): string[] =>
  text
    .split(text.includes(",") ? /[,\n]/ : /\s/)
    .map((address) => address.trim())
    .filter(Boolean);

/** A page that was saved to disk can fetch none of them. */
const listedByPage = (): string =>
  location.protocol === "file:"
    ? ""
    : (document.querySelector<HTMLMetaElement>('meta[name="tokenstep-models"]')?.content ?? "");

type LoaderHost = AuthorHost<"panels" | "store"> & { readonly trainings: WidgetTrainings };

export class ModelLoader implements Models {
  readonly #host: LoaderHost;
  /** What the reader picked from a list, and the source that was in use then. */
  #request: { model: Loadable; from: Source; fulfil(engine: Engine): void } | undefined;
  /** The file that was opened last. */
  #file: ModelFile | undefined;
  /** What became of a model's copy is said until the work changes. */
  #copy: { model: HostedModel; work?: Work } | undefined;
  /** Where the library's models came from, and the hash of what each gave. */
  readonly #origins = new Map<Loadable, string>();
  /** By hash, those that have been looked for in the store. */
  readonly #keptFiles = new Map<string, KeptFile>();

  constructor(host: LoaderHost) {
    this.#host = host;
  }

  get #all(): HostedModel[] {
    const { model, models = listedByPage() } = this.#host.author.attributes;
    const { addresses } = this.#host.workspace.library;
    const all = [
      ...(model ? [model] : []),
      ...readAddresses(models),
      ...addresses.map(({ address }) => address),
    ];
    return [...new Set(all)].map(hostedAt);
  }

  get listed(): ListedModel[] {
    const { t, author } = this.#host;
    const isListed = (model: HostedModel): boolean =>
      !this.#origins.has(model) &&
      (model.waitsForClick || model.address !== author.attributes.model);
    return this.#all.filter(isListed).map(({ address, identity, entry, size }) => {
      const name = modelName(identity, t);
      const note = entry ? t("keptHere") : size && inMegabytes(size, t);
      return { address, label: note ? t("listedModel", { name, size: note }) : `${name}…` };
    });
  }

  get kept(): ListedModel[] {
    return this.#all.flatMap(({ address, entry, former }) => {
      const copy = entry ?? former?.identity;
      return copy ? { address, label: modelName(copy, this.#host.t) } : [];
    });
  }

  /** Undefined for the built-in model, and for a file. */
  addressOf(source: Source): string | undefined {
    const sha256 = hasModel(source) && source.engine.model.sha256;
    return this.#all.find((model) => this.#origins.get(model) === sha256)?.address;
  }

  /** The name of the reader's own file, for a model that came from one, or is waiting for it. */
  fileOf(source: Source): string | undefined {
    const { library } = this.#host.workspace;
    const missed = library.modelMissedBy(source);
    const sha256 = missed?.sha256 ?? source.model?.sha256;
    if (!sha256 || sha256 === library.defaultModel.model?.sha256) return undefined;
    for (const [origin, each] of this.#origins)
      if (each === sha256 && (origin instanceof ModelFile || origin instanceof KeptFile))
        return origin.fileName ?? "model.gguf";
    return missed && "model.gguf";
  }

  /** The model that would mend a source, as far as can be told before it is loaded. */
  awaitedBy(source: Source): Loadable | undefined {
    const missed = this.#host.workspace.library.modelMissedBy(source);
    // No file is taken for a trained model by its name.
    const isKnown = [...this.#origins.values()].includes(missed?.sha256 ?? "");
    const likeliest = missed && (isKnown || !missed.trained) ? this.#likeliest(missed) : undefined;
    if (likeliest || !missed) return likeliest;
    const { trained, sha256 } = missed;
    return trained ? this.#host.trainings.modelOf(trained, sha256) : this.#keptFile(missed);
  }

  /** Until it turns out not to be there. */
  #keptFile(missed: ModelSpec): Loadable | undefined {
    if (!missed.sha256) return undefined;
    const model = this.#keptFiles.get(missed.sha256) ?? new KeptFile(this.#host.store, missed);
    this.#keptFiles.set(missed.sha256, model);
    return model.setback ? undefined : model;
  }

  #likeliest(missed: { name: string; sha256: string }): Loadable | undefined {
    const [all, own] = [this.#all, this.#host.author.attributes.model];
    if (missed.sha256 === "") {
      const { addresses } = this.#host.workspace.library;
      const isAuthors = (address: string): boolean =>
        address === own || addresses.some((each) => each.address === address);
      const model = all.find(({ address }) => address === missed.name && isAuthors(address));
      const isComing =
        missed.name === own
          ? model?.waitsForClick || model?.transfer || model?.setback === "cancelled"
          : model?.setback !== "failed";
      return isComing ? model : undefined;
    }
    const places = [...this.#origins.keys(), ...all.flatMap(({ former }) => former ?? []), ...all];
    const known = places.filter(({ identity }) => identity.sha256 === missed.sha256);
    return (
      known.find(({ isAtHand, engine }) => isAtHand || engine) ??
      known.find((model) => model instanceof HostedModel) ??
      likeliestFor(missed, all, own)
    );
  }

  get #awaited(): Loadable[] {
    const { workspace } = this.#host;
    const draft = awaitedDraft(workspace);
    return [
      ...sourcesOnScreen(this.#host).map((source) => this.awaitedBy(source)),
      draft && this.#likeliest(draft),
      ...possibleDrafts(this.#host).map((source) => this.awaitedBy(source)),
    ].filter((model) => !!model);
  }

  get notices(): (Notice | undefined)[] {
    const own = this.#all.find(({ address }) => address === this.#host.author.attributes.model);
    const moving = [this.#file, own].filter((model) => model?.transfer);
    const models = new Set([...moving, ...this.#awaited, this.#request?.model]);
    return [this.#noticeOfCopy, ...[...models].map((model) => model && this.#noticeOf(model))];
  }

  /** Takes in what has arrived, at any widget's bidding, opens what a run lacks, and frees the rest. */
  review(): void {
    const { workspace } = this.#host;
    for (const model of this.#all) {
      void model.inspect();
      if (this.#origins.get(model) !== model.identity.sha256) this.#adopt(model);
    }
    for (const model of this.#awaited) {
      if (model.engine) this.#adopt(model);
      else if (!model.setback && !model.transfer) void this.#await(model, model.open());
    }
    const canReopen = ({ model }: Source): boolean =>
      [...this.#origins].some(([origin, sha256]) => origin.isAtHand && sha256 === model?.sha256);
    for (const model of modelsToFree(this.#host, canReopen)) workspace.library.free(model);
  }

  /** The page's own: the one at its `model` attribute, or else the built-in one. Throws if it fails. */
  async useOwn(address: string | undefined): Promise<void> {
    const { workspace, author } = this.#host;
    const outcome = await (address ? hostedAt(address).open() : builtInEngine()).catch(messageOf);
    // A slow download must not undo a later choice.
    if (address !== author.attributes.model) return;
    if (outcome) workspace.library.makeDefault(address ?? "", outcome);
    else workspace.library.awaitDefault(address ?? "");
    const hasFailed = outcome && "code" in outcome;
    // What has been drawn stays, with the model that drew it.
    if (!hasFailed || !hasDraws(tracksOf(workspace.work)))
      workspace.asAuthor(() => useDefaultModel(workspace, author.attributes.prompt));
    if (hasFailed) throw errorOf(outcome);
  }

  choose(address: string): void {
    const model = hostedAt(address);
    this.#ask(model, model.open());
  }

  whenLoaded(source: Source, use: (loaded: Source) => unknown): void {
    const { library } = this.#host.workspace;
    const model = this.awaitedBy(source);
    if (model) this.#ask(model, model.open(), () => use(library.resolve(source.spec)));
    else use(source);
  }

  forget(address: string): void {
    this.#copy = undefined;
    void hostedAt(address).forget();
  }

  forgetTrained(): void {
    const { workspace } = this.#host;
    if (this.#request?.model instanceof TrainedModel) this.#request = undefined;
    for (const origin of this.#origins.keys())
      if (origin instanceof TrainedModel) this.#origins.delete(origin);
    this.#keptFiles.clear();
    workspace.library.dropTrained(sourcesOnScreen(this.#host));
  }

  async loadFile(file: File): Promise<Engine | undefined> {
    this.#file?.transfer?.cancel();
    const model = new ModelFile(file);
    this.#file = model;
    const engine = await model.open();
    if (engine) this.#origins.set(model, engine.model.sha256);
    else if (this.#file === model) this.#host.workspace.say(["loadCancelled", { name: file.name }]);
    return engine;
  }

  /** Throws if it is no model. */
  async openFile(file: File): Promise<void> {
    const engine = await this.loadFile(file);
    if (!engine) return;
    const { workspace, store } = this.#host;
    const [source, { sha256 }] = [workspace.library.add(engine), engine.model];
    const sayLoaded = (): void =>
      workspace.say([
        "modelFileLoaded",
        (t) => ({ name: sourceName(source, t), hash: sha256.slice(0, 12) }),
      ]);
    if (relink(workspace) || source === workspace.run.origin.source) sayLoaded();
    else
      useUnlessAwaiting(workspace, file.name, () => {
        useModel(workspace, source, lockedPrompt(this.#host));
        sayLoaded();
      });
    // Without its copy, a reload asks for the file.
    await keepFile(store, file, sha256).catch(() => {});
  }

  #adopt(model: Loadable): void {
    const { workspace, author } = this.#host;
    const { engine } = model;
    if (!engine) return;
    const isNew = !this.#origins.has(model);
    this.#origins.set(model, engine.model.sha256);
    const hosted = model instanceof HostedModel ? model : undefined;
    if (hosted && hosted.address === author.attributes.model)
      workspace.library.makeDefault(hosted.address, engine);
    else if (hosted)
      workspace.library.addAt({ address: hosted.address, precision: "published" }, engine);
    else workspace.library.add(engine, model instanceof TrainedModel ? model.trained : undefined);
    author.relink();
    if (isNew && hosted?.isInDoubt) this.#copy = { model: hosted };
  }

  #ask(model: Loadable, loading: Promise<Engine | undefined>, fulfil = this.#use): void {
    this.#request = { model, fulfil, from: this.#host.workspace.run.origin.source };
    this.#host.workspace.message = undefined;
    void this.#await(model, loading);
    this.#host.update();
  }

  #noticeOf(model: Loadable): Notice | undefined {
    const { workspace, t } = this.#host;
    if (model instanceof TrainedModel) return this.#noticeOfTraining(model);
    if (model.transfer || model.engine) return progressOf(model, t);
    const start = (): void => {
      workspace.message = undefined;
      const needsDownload = model instanceof HostedModel && !model.isAtHand;
      void this.#await(model, needsDownload ? this.#download(model) : model.open());
    };
    return { ...offerOf(model, start, t), offer: this.#wayOut(model) };
  }

  #noticeOfTraining(model: TrainedModel): Notice | undefined {
    const notice = model.notice(() => void this.#await(model, model.train()));
    return notice && { offer: this.#wayOut(model), ...notice };
  }

  #wayOut(model: Loadable): Notice["offer"] {
    const take = (): void => {
      this.#request = undefined;
      this.#host.update();
    };
    return model === this.#request?.model ? { label: this.#host.t("notNow"), take } : undefined;
  }

  async #await(model: Loadable, loading: Promise<Engine | undefined>): Promise<void> {
    const { workspace } = this.#host;
    const wasMissed = this.#awaited.includes(model);
    try {
      const engine = await loading;
      const { identity } = model;
      if (model.setback === "cancelled")
        workspace.say(["loadCancelled", (t) => ({ name: modelName(identity, t) })]);
      if (!engine) return;
      const request = this.#request?.model === model ? this.#request : undefined;
      if (request) this.#request = undefined;
      this.#adopt(model);
      if (wasMissed) return;
      // A slow download must not undo a later choice.
      if (request?.from === workspace.run.origin.source) request.fulfil(engine);
      else if (!(model instanceof TrainedModel))
        workspace.say(["addOnReady", (t) => ({ model: modelName(identity, t) })]);
    } catch (error) {
      const canBeOffered = model instanceof HostedModel && !model.isAtHand;
      if (this.#request?.model === model && !canBeOffered) this.#request = undefined;
      workspace.report(error);
    } finally {
      this.#host.update();
    }
  }

  async #download(model: HostedModel): Promise<Engine | undefined> {
    this.#copy = undefined;
    const engine = await model.download();
    if (engine) this.#copy = { model };
    return engine;
  }

  get #noticeOfCopy(): Notice | undefined {
    const { workspace, t } = this.#host;
    const copy = this.#copy;
    if (!copy) return undefined;
    const { model } = copy;
    if (!model.keeping && model !== this.#request?.model) copy.work ??= workspace.work;
    if (copy.work && copy.work !== workspace.work) this.#copy = undefined;
    const download = (): void => this.#ask(model, this.#download(model));
    return this.#copy && stateOfCopy(model, download, t);
  }

  /** It starts a run, unless one was waiting for it. */
  readonly #use = (engine: Engine): void => {
    const { workspace } = this.#host;
    const source = workspace.library.add(engine);
    const hasStarted = useModel(workspace, source, lockedPrompt(this.#host)) === "started";
    if (hasStarted && this.#copy?.model.engine !== engine)
      workspace.say(["modelLoaded", (t) => ({ name: sourceName(source, t) })]);
  };
}
