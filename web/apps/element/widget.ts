// One running widget: a workspace, and what its features need from the page around it.

import type { Engine } from "../../engine/api.ts";
import { sample } from "../../features/sample/index.ts";
import { ADD_ONS, addOnFile, findRecording } from "../../sources/add-ons.ts";
import type { FileKind, Host, Notice, Panel, Picture } from "../../ui/feature.ts";
import { openRecord } from "../../workspace/actions/records.ts";
import { chooseSource, relink } from "../../workspace/actions/sources.ts";
import { attributeOf, readList } from "../../workspace/controls.ts";
import { parseRecord, writeRecord } from "../../workspace/records/format.ts";
import { packLink, recordTextFrom } from "../../workspace/records/link.ts";
import type { Verdict } from "../../workspace/records/replay.ts";
import { recordOf } from "../../workspace/records/segments.ts";
import type { Work } from "../../workspace/work.ts";
import { type Listener, Workspace } from "../../workspace/workspace.ts";
import { attributesOf } from "./attributes.ts";
import { unseenChanges } from "./changes.ts";
import { openFile } from "./files.ts";
import { Panels } from "./panels.ts";
import type { Settings } from "./settings.ts";
import { loadScript, t } from "./shared.ts";

export interface Owner extends Omit<Listener, "travelled"> {
  /** As the page's author gave them. */
  readonly settings: Settings;
  /** Tells this widget from others on its page; empty for the first. */
  identity(): string;
  notices(): Notice[];
}

export class Widget implements Host {
  readonly workspace: Workspace;
  readonly settings: Settings;
  readonly panels: Panels;
  readonly t = t;
  extraRows = 0;
  readonly #owner: Owner;
  readonly #prepareFirstScreen: () => Picture;

  constructor(engine: Engine, owner: Owner) {
    this.#owner = owner;
    this.settings = owner.settings;
    this.workspace = new Workspace(engine, {
      ...owner,
      travelled: (from, by) => this.#travelled(from, by),
    });
    this.panels = new Panels(this, (panel) => {
      const { panels } = this.settings;
      return panels === undefined || readList(panels).includes(panel);
    });
    this.#prepareFirstScreen = sample.start(this);
  }

  get loadAddOn(): ((id: string) => void) | undefined {
    if (this.settings.addOns === undefined) return undefined;
    return async (id) => {
      if (await this.fetchAddOn(id)) chooseSource(this.workspace, id);
    };
  }

  /** Does all the computing that a render needs, so that the render does none. */
  prepare(): Picture {
    const pictures = [this.#prepareFirstScreen(), this.panels.prepare()];
    return () => pictures.map((picture) => picture());
  }

  notices(): Notice[] {
    const { message } = this.workspace;
    return [...(message ? [message] : []), ...this.#owner.notices()];
  }

  isLocked(control: string): boolean {
    const locked = readList(this.settings.locked ?? "");
    return locked.includes("all") || locked.includes(attributeOf(control));
  }

  isOpen(panel: Panel): boolean {
    return this.panels.isOpen(panel);
  }

  update(): void {
    this.#owner.changed();
  }

  openFile(file: File, kind?: FileKind): void {
    void openFile(file, this, kind);
  }

  /** True once the add-on is there. */
  async fetchAddOn(id: string): Promise<boolean> {
    const folder = this.settings.addOns;
    if (folder !== undefined && Object.hasOwn(ADD_ONS, id) && !findRecording(id)) {
      const file = addOnFile(id);
      await loadScript(folder.replace(/[^/]$/, "$&/") + file).catch(() => {
        this.workspace.say(t("addOnMissing", { file }), true);
      });
    }
    return findRecording(id) !== undefined;
  }

  /** For runs that were opened before their recorded logits were at hand. */
  async fetchWantedAddOns(): Promise<void> {
    for (const id of this.workspace.library.wantedAddOns) {
      if (!findRecording(id) && (await this.fetchAddOn(id))) relink(this.workspace);
    }
  }

  /** Takes a record's text or a share link. Throws if it is neither. */
  async openRecord(text: string): Promise<Verdict | undefined> {
    const record = parseRecord(recordTextFrom(text));
    const { addOn } = this.workspace.library.resolve(record.main.source);
    if (addOn) await this.fetchAddOn(addOn);
    if (record.lanes.length > 0) this.panels.reveal("compare");
    return openRecord(this.workspace, record);
  }

  saveRecord(): string {
    return writeRecord(recordOf(this.workspace.work));
  }

  shareLink(): string {
    const { shareUrl } = this.settings;
    const page = shareUrl
      ? new URL(shareUrl, document.baseURI).href
      : location.href.replace(/#.*/s, "");
    const widget = shareUrl ? "" : this.#owner.identity();
    const run = packLink(this.saveRecord());
    return `${page}${page.includes("#") ? "&" : "#"}${new URLSearchParams(widget ? { widget, run } : { run })}`;
  }

  embedding(): ReturnType<Host["embedding"]> {
    const page = this.settings.shareUrl?.replace(/#.*/s, "") ?? "";
    const framePage = /^https?:/.test(page) ? page : "tokenstep.html";
    return { attributes: attributesOf(this), framePage };
  }

  /** Undo must never seem to do nothing. */
  #travelled(from: Work, by: -1 | 1): void {
    const what = unseenChanges(from, this.workspace.work).map((key) => t(key));
    if (what.length === 0) return;
    const text = t(by < 0 ? "undone" : "redone", { what: what.join(", ") });
    this.workspace.message = { text, isProblem: false, isPassing: true };
  }
}
