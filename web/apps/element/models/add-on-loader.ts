// Fetches add-ons for one widget, and knows which are on their way.

import type { Engine } from "../../../engine/api.ts";
import { ADD_ONS, addOnFile, findRecording, isAddOn } from "../../../sources/add-ons.ts";
import { SAMPLES_FILE, sampleText } from "../../../sources/corpus.ts";
import { WORDS_FILE, WORDS_MODEL } from "../../../sources/words.ts";
import { failure, message } from "../../../strings/message.ts";
import type { Notice } from "../../../ui/controls/notices.ts";
import type { AddOns } from "../../../ui/host.ts";
import { chooseSource } from "../../../workspace/actions/sources.ts";
import type { AuthorHost } from "../services/author.ts";
import { type PackedModel, packedDraft, packedWords } from "./built-in.ts";
import { loadScript } from "./scripts.ts";
import { Transfer } from "./transfer.ts";

const titleOf = (id: string): string => ADD_ONS[id] ?? id;

export class AddOnLoader implements AddOns {
  readonly #host: AuthorHost;
  /** By file, as the next. */
  readonly #transfers = new Map<string, Transfer>();
  /** How often the reader has cancelled it. It is then fetched only when asked for. */
  readonly #cancels = new Map<string, number>();
  /** The ids of the recordings that have been asked for. */
  readonly #fetched = new Set<string>();
  /** Grows with each request for a source, so that a slow one knows that it has been overtaken. */
  #requests = 0;

  constructor(host: AuthorHost) {
    this.#host = host;
  }

  get canLoad(): boolean {
    return this.#host.author.attributes.addOns !== undefined;
  }

  get hasSamples(): boolean {
    return this.canLoad || !!sampleText("english");
  }

  get hasWords(): boolean {
    return this.canLoad || packedWords.isThere();
  }

  get notices(): (Notice | false | undefined)[] {
    const { t } = this.#host;
    const draft = this.#transfers.get(packedDraft.file);
    return [
      ...Array.from(this.#fetched, (id) =>
        this.#transfers.get(addOnFile(id))?.notice(t("loadingAddOn", { model: titleOf(id) }), t),
      ),
      // Until then, its panel says enough.
      draft?.isStalled && draft.notice(t("loadingDraft"), t),
    ];
  }

  isAwaited(id: string | undefined): boolean {
    return id !== undefined && this.#transfers.has(addOnFile(id));
  }

  async choose(id: string): Promise<void> {
    if ((await this.isStillWantedAfter(id)) && findRecording(id))
      chooseSource(this.#host.workspace, id);
  }

  #canFetch(id: string): boolean {
    return this.canLoad && isAddOn(id) && !findRecording(id);
  }

  /** True once the add-on is there. */
  async #fetch(id: string): Promise<boolean> {
    if (!this.#canFetch(id)) return findRecording(id) !== undefined;
    const { workspace } = this.#host;
    const file = addOnFile(id);
    this.#fetched.add(id);
    const outcome = await this.#run(file);
    if (outcome === "failed") workspace.say(message("addOnMissing", { file }), true);
    if (outcome === "cancelled") workspace.say(["loadCancelled", { name: titleOf(id) }]);
    return findRecording(id) !== undefined;
  }

  draft(): Promise<Engine> {
    return this.#unpack(packedDraft);
  }

  async words(transfer: Transfer): Promise<Engine> {
    const engine = await this.#unpack(packedWords, transfer);
    if (engine.model.sha256 !== WORDS_MODEL.sha256)
      throw failure("otherWords", { file: WORDS_FILE });
    return engine;
  }

  async #unpack(model: PackedModel, transfer?: Transfer): Promise<Engine> {
    if (!model.isThere()) await this.#run(model.file, transfer);
    return model.engine();
  }

  /** Throws unless the sample texts are there afterwards. */
  async samples(): Promise<void> {
    if (!sampleText("english")) await this.#run(SAMPLES_FILE);
    if (!sampleText("english")) throw failure("addOnMissing", { file: SAMPLES_FILE }, "corpus");
  }

  async #run(
    file: string,
    transfer = this.#transfers.get(file) ?? new Transfer(() => this.#host.update()),
  ): Promise<"done" | "failed" | "cancelled"> {
    this.#transfers.set(file, transfer);
    this.#host.update();
    // A script's request cannot be ended, and a new one for the same address would join it.
    const cancels = this.#cancels.get(file) ?? 0;
    const folder = (this.#host.author.attributes.addOns ?? "./").replace(/[^/]$/, "$&/");
    try {
      await transfer.unlessCancelled(loadScript(folder + (cancels ? `${file}?${cancels}` : file)));
      return "done";
    } catch {
      if (!transfer.signal.aborted) return "failed";
      this.#cancels.set(file, cancels + 1);
      return "cancelled";
    } finally {
      this.#transfers.delete(file);
      this.#host.update();
    }
  }

  /** False if another source or prompt was chosen while it was on its way. */
  async isStillWantedAfter(id: string): Promise<boolean> {
    const { workspace } = this.#host;
    const request = ++this.#requests;
    const [{ tableInput, isEditing }, { origin }] = [workspace.work, workspace.run];
    const isSlow = this.#canFetch(id);
    const isThere = await this.#fetch(id);
    const { work, run } = workspace;
    const isUnmoved =
      run.origin === origin && work.tableInput === tableInput && work.isEditing === isEditing;
    if (!isSlow || (request === this.#requests && isUnmoved)) return true;
    if (isThere && request === this.#requests)
      workspace.say(["addOnReady", { model: titleOf(id) }]);
    return false;
  }

  /** For runs that were opened before their recorded logits were at hand. Undefined if none is. */
  fetchWanted(): Promise<unknown> | undefined {
    const ids = [...this.#host.workspace.library.wantedAddOns].filter(
      (id) => this.#canFetch(id) && !this.#cancels.has(addOnFile(id)),
    );
    const relink = (): void => this.#host.author.relink();
    return ids.length > 0 ? Promise.all(ids.map((id) => this.#fetch(id))).then(relink) : undefined;
  }
}
