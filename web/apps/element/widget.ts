// One running widget: a workspace, and what its features need from the page around it.

import { memo } from "../../base/memo.ts";
import type { Engine } from "../../engine/api.ts";
import { findRecording } from "../../sources/add-ons.ts";
import type { TableWishes } from "../../ui/chart/pipeline.ts";
import type { Embedding, FileKind, Host, Notice, Panel, Tab } from "../../ui/feature.ts";
import type { Figure } from "../../ui/figure.ts";
import { inOwnWords } from "../../ui/own-words.ts";
import type { Room } from "../../ui/room.ts";
import type { Translate } from "../../ui/strings.ts";
import { openRecord } from "../../workspace/actions/records.ts";
import { chooseSource, relink, relinker } from "../../workspace/actions/sources.ts";
import { attributeOf, readList } from "../../workspace/controls.ts";
import { parseRecord } from "../../workspace/records/format.ts";
import { packLink, recordTextFrom } from "../../workspace/records/link.ts";
import type { Verdict } from "../../workspace/records/replay.ts";
import { savedRecord } from "../../workspace/records/unread.ts";
import { Twin } from "../../workspace/twin.ts";
import { tracksOf, type Work } from "../../workspace/work.ts";
import { type Listener, Workspace } from "../../workspace/workspace.ts";
import { AddOnLoader } from "./add-on-loader.ts";
import { shareLinkTo } from "./address.ts";
import { unseenChanges } from "./changes.ts";
import { embeddingOf } from "./embedding.ts";
import { openFile } from "./files.ts";
import { shareRoom } from "./gauge.ts";
import type { Language } from "./language.ts";
import { withinLocks } from "./locks.ts";
import { ModelLoader } from "./models/loader.ts";
import type { Settings } from "./settings.ts";
import { sharedDraft } from "./shared.ts";
import type { TabsProps } from "./tabs-view.ts";
import { Views } from "./views.ts";

export interface Owner extends Omit<Listener, "travelled"> {
  /** As the page's author gave them. */
  readonly settings: Settings;
  language(): Language;
  /** Tells this widget from others on its page; empty for the first. */
  identity(): string;
  notices(): Notice[];
  room(): Room;
  fullScreen(): TabsProps["fullScreen"];
  /** The reader has asked for something that may lie outside the window. */
  revealed(selector: string): void;
}

export class Widget implements Host {
  readonly workspace: Workspace;
  readonly settings: Settings;
  readonly views = new Views(this);
  readonly addOns = new AddOnLoader(this);
  readonly models = new ModelLoader(this);
  readonly t: Translate = (key, values) => this.#owner.language().t(key, values);
  figure: Figure;
  rows: number | undefined;
  twin: Twin | undefined;
  table: TableWishes = { extraRows: 0, columns: [] };
  setUp: Work;
  /** Whether the reader last acted in the companion panel, so that a message belongs there. */
  isAtCompanion = false;
  readonly #owner: Owner;
  readonly #shareRoom = memo(shareRoom);

  constructor(engine: Engine, owner: Owner) {
    this.#owner = owner;
    this.settings = owner.settings;
    this.workspace = new Workspace(engine, {
      ...owner,
      travelled: (from, by) => this.#travelled(from, by),
    });
    this.workspace.library.draftLoader = () => sharedDraft(this.settings.addOns);
    this.setUp = this.workspace.work;
  }

  get labels(): object {
    return this.#owner.language();
  }

  get #rooms(): ReturnType<typeof shareRoom> {
    const { hasCompanion, tab } = this.views;
    return this.#shareRoom(this.#owner.room(), hasCompanion, tab !== "shareGroup");
  }

  get room(): Room {
    return this.#rooms.middle;
  }

  get panelWidth(): number {
    return this.#rooms.panelWidth;
  }

  get isCompanionBeside(): boolean {
    return this.#rooms.isBeside;
  }

  get fullScreen(): TabsProps["fullScreen"] {
    return this.#owner.fullScreen();
  }

  get loadAddOn(): ((id: string) => void) | undefined {
    if (this.settings.addOns === undefined) return undefined;
    return async (id) => {
      if ((await this.addOns.isStillWantedAfter(id)) && findRecording(id))
        chooseSource(this.workspace, id);
    };
  }

  get isAwaitingSource(): boolean {
    const { source } = this.workspace.run.origin;
    return this.addOns.isAwaited(source.addOn) || !!this.models.awaitedBy(source);
  }

  notices(): Notice[] {
    const message = this.#speaksInCompanion ? [] : this.#message();
    return [...message, ...this.addOns.notices, ...this.models.notices, ...this.#owner.notices()];
  }

  companionNotices(): Notice[] {
    return this.#speaksInCompanion ? this.#message() : [];
  }

  get #speaksInCompanion(): boolean {
    return this.isAtCompanion && this.views.hasCompanion;
  }

  #message(): Notice[] {
    const { message, work, library } = this.workspace;
    if (!message) return [];
    const missing = tracksOf(work)
      .map(({ run }) => run.origin.source)
      .find(
        (source) => library.modelMissedBy(source) && message.text.includes(source.problem ?? ""),
      );
    // The offer of a model says more than the complaint that it is missing.
    if (missing && this.models.awaitedBy(missing)) return [];
    const offer = { label: this.t("source"), take: () => this.reveal("source") };
    // The page's own model has no hash yet, and no file would mend its address.
    const needsFile = missing && library.modelMissedBy(missing)?.sha256;
    const hasWay =
      needsFile && !this.isLocked("source") && this.isOffered("source") && !this.isOpen("source");
    return [{ ...message, text: inOwnWords(message.text, this.t), ...(hasWay && { offer }) }];
  }

  isLocked(control: string): boolean {
    const locked = readList(this.settings.locked ?? "");
    return locked.includes("all") || locked.includes(attributeOf(control));
  }

  isOffered(panel: Panel): boolean {
    const { figure } = this;
    // Beside other pieces, `source` is the picker.
    if (figure) return figure.includes(panel) && (panel !== "source" || figure.length === 1);
    const { panels } = this.settings;
    return panels === undefined || readList(panels).includes(panel);
  }

  isOpen(panel: Panel): boolean {
    return this.figure ? this.isOffered(panel) : this.views.showing.includes(panel);
  }

  reveal(panel?: Panel): void {
    if (panel && !this.isOffered(panel)) return;
    this.views.open(panel ? [panel] : []);
    this.showTab(this.views.tab);
    if (!panel && this.workspace.work.homework) this.#owner.revealed("[part=task]");
  }

  showTab(tab: Tab): void {
    this.views.tab = tab;
    this.update();
    if (this.views.hasCompanion) this.#owner.revealed(".companion");
  }

  update(): void {
    this.#owner.changed();
  }

  openFile(file: File, kind?: FileKind): void {
    void openFile(file, this, kind);
  }

  /** After an add-on or a model has arrived. */
  relink(): void {
    this.twin &&= new Twin(this.workspace, this.twin.difference);
    relink(this.workspace);
    this.setUp = relinker(this.workspace.library)(this.setUp);
  }

  /** Takes a record's text or a share link. Throws if it is neither. */
  async openRecord(text: string, adjust?: (opened: Work) => Work): Promise<Verdict | undefined> {
    const record = parseRecord(recordTextFrom(text));
    const { addOn } = this.workspace.library.resolve(record.main.source);
    if (addOn && !(await this.addOns.isStillWantedAfter(addOn))) return undefined;
    const verdict = openRecord(this.workspace, record, adjust);
    if (record.assignment) this.reveal();
    else if (record.lanes.length > 0) this.reveal("compare");
    return verdict;
  }

  bringRecord(text: string): Promise<unknown> {
    return this.openRecord(text, (opened) => withinLocks(opened, this));
  }

  saveRecord(): string {
    return savedRecord(this.workspace.work);
  }

  shareLink(record = this.saveRecord()): string {
    const run = packLink(record);
    return shareLinkTo(run, this.#owner.identity(), this.settings.shareUrl);
  }

  embedding(): Embedding {
    return embeddingOf(this, this.#owner.language().tag);
  }

  /** Undo must never seem to do nothing. */
  #travelled(from: Work, by: -1 | 1): void {
    const what = unseenChanges(from, this.workspace.work, this.views).map((key) => this.t(key));
    if (what.length === 0) return;
    this.workspace.say(this.t(by < 0 ? "undone" : "redone", { what: what.join(", ") }));
  }
}
