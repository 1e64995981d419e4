// The models of one widget beyond the built-in one: the page's own, those that it lists, and files.

import type { Engine } from "../../../engine/api.ts";
import type { Source } from "../../../sources/source.ts";
import type { ListedModel, Notice } from "../../../ui/feature.ts";
import { lockedPrompt } from "../../../ui/models.ts";
import { awaitedDraft } from "../../../workspace/actions/records.ts";
import { useModel } from "../../../workspace/actions/sources.ts";
import { tracksOf, type Work } from "../../../workspace/work.ts";
import type { Widget } from "../widget.ts";
import { type HostedModel, hostedAt } from "./hosted.ts";
import { inMegabytes, Transfer } from "./transfer.ts";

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

const lettersOf = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

export class ModelLoader {
  readonly #widget: Widget;
  /** What the reader picked from the list, and the source that was in use then. */
  #wish: { model: HostedModel; from: Source } | undefined;
  #file: { name: string; transfer: Transfer } | undefined;
  /** What became of a download's copy is said until the work changes. */
  #downloaded: { model: HostedModel; work: Work | undefined } | undefined;
  readonly #adopted = new Set<HostedModel>();

  constructor(widget: Widget) {
    this.#widget = widget;
  }

  get #all(): HostedModel[] {
    const { model, models = listedByPage() } = this.#widget.settings;
    return [...new Set([...(model ? [model] : []), ...readAddresses(models)])].map(hostedAt);
  }

  get listed(): ListedModel[] {
    const { t, settings } = this.#widget;
    const isListed = ({ engine, address, isLarge }: HostedModel): boolean =>
      !engine && (isLarge || address !== settings.model);
    return this.#all.filter(isListed).map(({ address, name, label, size }) => {
      const note = label ? t("keptHere") : size && inMegabytes(size, t);
      return { address, label: note ? t("listedModel", { name, size: note }) : `${name}…` };
    });
  }

  get kept(): ListedModel[] {
    return this.#all
      .filter(({ label }) => label)
      .map(({ address, name }) => ({ address, label: name }));
  }

  /** Undefined for the built-in model, and for a file. */
  addressOf(engine: Engine): string | undefined {
    return this.#all.find((model) => model.engine?.model.sha256 === engine.model.sha256)?.address;
  }

  /** The model that would mend a source, as far as can be told before it is loaded. */
  awaitedBy(source: Source): HostedModel | undefined {
    const missed = this.#widget.workspace.library.modelMissedBy(source);
    return missed && this.#likeliest(missed);
  }

  #likeliest(missed: { name: string; sha256: string }): HostedModel | undefined {
    const open = this.#all.filter(({ engine }) => !engine);
    if (missed.sha256 === "")
      return open.find(
        ({ address, isLarge, transfer }) => address === missed.name && (isLarge || transfer),
      );
    const unknown = open.filter(({ label }) => !label);
    return (
      open.find(({ label }) => label?.sha256 === missed.sha256) ??
      unknown.find(({ name }) => lettersOf(name) === lettersOf(missed.name)) ??
      unknown.find(({ address, isLarge }) => isLarge && address === this.#widget.settings.model)
    );
  }

  get #awaited(): HostedModel[] {
    const { workspace } = this.#widget;
    const draft = awaitedDraft(workspace);
    return [
      ...tracksOf(workspace.work).map(({ run }) => this.awaitedBy(run.origin.source)),
      draft && this.#likeliest(draft),
    ].filter((model) => !!model);
  }

  get notices(): Notice[] {
    const { t, settings } = this.#widget;
    const own = this.#all.filter(
      ({ address, transfer, isLarge }) => address === settings.model && transfer && isLarge,
    );
    const models = new Set([...own, ...this.#awaited, ...(this.#wish ? [this.#wish.model] : [])]);
    const ofFile = this.#file?.transfer.notice(t("opening", { name: this.#file.name }), t);
    return [
      ofFile,
      this.#noticeOfCopy,
      ...[...models].map((model) => this.#noticeOf(model)),
    ].filter((notice) => !!notice);
  }

  /** Takes in what has arrived, at any widget's bidding, and opens what a run lacks. */
  review(): void {
    const { workspace, settings } = this.#widget;
    for (const model of this.#all) {
      void model.inspect();
      if (!model.engine || this.#adopted.has(model)) continue;
      this.#adopted.add(model);
      if (model.address === settings.model)
        workspace.library.makeDefault(model.address, model.engine);
      else workspace.library.add(model.engine);
      this.#widget.relink();
    }
    for (const model of this.#awaited.filter((each) => !each.wasTried)) {
      model.open().catch((error) => workspace.report(error));
    }
  }

  choose(address: string): void {
    const model = hostedAt(address);
    this.#wish = { model, from: this.#widget.workspace.run.origin.source };
    void this.#await(model, model.open());
    this.#widget.update();
  }

  forget(address: string): void {
    void hostedAt(address).forget();
  }

  /** Throws if it is no model. */
  async openFile(file: File): Promise<void> {
    const { workspace, t } = this.#widget;
    this.#file?.transfer.cancel();
    const transfer = new Transfer(() => this.#widget.update());
    this.#file = { name: file.name, transfer };
    try {
      const engine = await transfer.load(file);
      if (this.#use(engine)) workspace.say(t("modelLoaded", { name: engine.model.name }));
    } catch (error) {
      if (!transfer.signal.aborted) throw error;
      if (this.#file?.transfer === transfer) workspace.say(t("loadCancelled", { name: file.name }));
    } finally {
      if (this.#file?.transfer === transfer) this.#file = undefined;
      this.#widget.update();
    }
  }

  #noticeOf(model: HostedModel): Notice | undefined {
    const { t } = this.#widget;
    const { name, size, transfer, label } = model;
    if (transfer) return transfer.notice(t(label ? "opening" : "downloading", { name }), t);
    if (model.engine) return undefined;
    const start = (): void =>
      void this.#await(model, model.needsClick ? model.download() : model.open());
    const decline = (): void => {
      this.#wish = undefined;
      this.#widget.update();
    };
    const sizeText = size ? inMegabytes(size, t) : t("unknownSize");
    return {
      text: t("downloadOffer", { name }),
      download: {
        label: model.needsClick ? t("download", { size: sizeText }) : t("loadModel"),
        take: start,
      },
      ...(model === this.#wish?.model && { offer: { label: t("notNow"), take: decline } }),
    };
  }

  async #await(model: HostedModel, loading: Promise<Engine | undefined>): Promise<void> {
    const { workspace, t } = this.#widget;
    const isDownload = model.needsClick && !!model.transfer;
    const wasMissed = this.#awaited.includes(model);
    workspace.message = undefined;
    try {
      const engine = await loading;
      if (!engine) {
        if (isDownload || !model.needsClick)
          workspace.say(t("loadCancelled", { name: model.name }));
        return;
      }
      const wish = this.#wish?.model === model ? this.#wish : undefined;
      if (wish) this.#wish = undefined;
      this.review();
      // A slow download must not undo a later choice.
      const isStillWanted = !wasMissed && wish?.from === workspace.run.origin.source;
      const hasStarted = isStillWanted && this.#use(engine);
      if (!wasMissed && !isStillWanted) workspace.say(t("addOnReady", { model: model.name }));
      if (isDownload) void this.#tellOfCopy(model);
      else if (hasStarted) workspace.say(t("modelLoaded", { name: model.name }));
    } catch (error) {
      if (this.#wish?.model === model && !model.needsClick) this.#wish = undefined;
      workspace.report(error);
    } finally {
      this.#widget.update();
    }
  }

  async #tellOfCopy(model: HostedModel): Promise<void> {
    this.#downloaded = { model, work: undefined };
    await model.keeping;
    this.#downloaded = { model, work: this.#widget.workspace.work };
    this.#widget.update();
  }

  get #noticeOfCopy(): Notice | undefined {
    const { workspace, t } = this.#widget;
    const { model, work } = this.#downloaded ?? {};
    if (!model || (work && work !== workspace.work)) return undefined;
    const { name, keeping, label } = model;
    if (keeping) return { text: t("keepingModel", { name }), isBusy: true };
    return { text: t(label ? "modelKept" : "modelNotKept", { name }) };
  }

  /** True if it starts a run, and false if one was waiting for it. */
  #use(engine: Engine): boolean {
    const { workspace } = this.#widget;
    const model = workspace.library.add(engine);
    return useModel(workspace, model, lockedPrompt(this.#widget)) === "started";
  }
}
