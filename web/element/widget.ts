// One running widget: its workspace, set up from the element's settings, as a View.

import type { Engine } from "../engine/api.ts";
import { describe } from "../engine/checks.ts";
import { parseRecord, writeRecord } from "../records/format.ts";
import { packLink, recordTextFrom } from "../records/link.ts";
import type { Verdict } from "../records/replay.ts";
import { CONTROLS, controlsInUse, DEFAULT_CONTROLS, readList } from "../runs/controls.ts";
import { SourceEditor } from "../state/source-editor.ts";
import { DEFAULT_PROMPT, type Listener, Workspace } from "../state/workspace.ts";
import { ADD_ONS, findRecording } from "../tables/recorded.ts";
import {
  type FileKind,
  type Group,
  PANEL_GROUPS,
  PANELS,
  type Panel,
  type Screen,
  type View,
} from "../views/view.ts";
import { openFile } from "./files.ts";
import { attributeOf, isControl, SETTINGS, type Setting, type Settings } from "./settings.ts";
import { loadScript, sharedEngine, t } from "./shared.ts";

const LOCKABLE = ["all", "force", ...CONTROLS.map(attributeOf), "prompt", "source"];

export interface Host extends Listener {
  /** As the page's author gave them. */
  readonly settings: Settings;
  /** Tells this widget from others on its page; empty for the first. */
  identity(): string;
}

function checkNames(setting: string, names: string[], allowed: readonly string[]): void {
  const unknown = names.find((name) => !allowed.includes(name));
  if (unknown === undefined) return;
  throw new Error(`${setting} takes ${allowed.join(", ")}; got ${describe(unknown)}.`);
}

export class Widget implements View {
  readonly workspace: Workspace;
  readonly editor: SourceEditor;
  readonly t = t;
  readonly screen: Screen = {
    openGroups: new Set(),
    openPanels: new Set(),
    extraRows: 0,
    beam: { width: 3, length: 12, runnersUp: false },
  };
  readonly #host: Host;

  constructor(engine: Engine, host: Host) {
    this.#host = host;
    this.workspace = new Workspace(engine, host);
    this.editor = new SourceEditor(this.workspace);
  }

  get panels(): ReadonlySet<Panel> {
    const { panels } = this.#host.settings;
    return new Set(
      PANELS.filter((panel) => panels === undefined || readList(panels).includes(panel)),
    );
  }

  get loadAddOn(): ((id: string) => void) | undefined {
    if (this.#host.settings.addOns === undefined) return undefined;
    return async (id) => {
      if (await this.fetchAddOn(id)) this.editor.choose(id);
    };
  }

  isLocked(control: string): boolean {
    const locked = readList(this.#host.settings.locked ?? "");
    return locked.includes("all") || locked.includes(attributeOf(control));
  }

  reveal(panel: Panel): void {
    for (const [group, panels] of Object.entries<readonly Panel[]>(PANEL_GROUPS)) {
      if (panels.includes(panel)) this.screen.openGroups.add(group as Group);
    }
    this.screen.openPanels.add(panel);
  }

  update(): void {
    this.#host.changed();
  }

  openFile(file: File, kind?: FileKind): void {
    void openFile(file, this, kind);
  }

  /** True once the add-on is there. */
  async fetchAddOn(id: string): Promise<boolean> {
    const folder = this.#host.settings.addOns;
    if (folder !== undefined && Object.hasOwn(ADD_ONS, id) && !findRecording(id)) {
      const file = `tokenstep-${id}.js`;
      await loadScript(folder.replace(/[^/]$/, "$&/") + file).catch(() => {
        this.workspace.say(t("addOnMissing", { file }), true);
      });
    }
    return findRecording(id) !== undefined;
  }

  /** For a run that was opened before its recorded logits were at hand. */
  async fetchMissingAddOn(): Promise<void> {
    const isRecorded = this.workspace.run.source.kind === "recorded";
    if (isRecorded && (await this.fetchAddOn(this.editor.choice))) this.workspace.relink();
  }

  /** Takes a record's text or a share link. Throws if it is neither. */
  async openRecord(text: string): Promise<Verdict | undefined> {
    const record = parseRecord(recordTextFrom(text));
    const { source } = record.main;
    if (source.kind === "recorded") await this.fetchAddOn(source.id);
    if (record.lanes.length > 0) this.reveal("compare");
    return this.workspace.open(record);
  }

  /** Applies every setting, the source first, since the others are checked against it. */
  async start(): Promise<void> {
    const problems = [];
    for (const setting of ["model", "source", "panels", "open", "locked", "theme"] as const) {
      await this.apply(setting);
      if (this.workspace.message?.isProblem) problems.push(this.workspace.message.text);
      this.workspace.message = undefined;
    }
    this.workspace.setControls(
      Object.fromEntries(Object.entries(this.#host.settings).filter(([name]) => isControl(name))),
    );
    if (problems.length > 0) this.workspace.say(problems.join(" "), true);
  }

  async apply(setting: Setting): Promise<void> {
    try {
      await this.#apply(setting, this.#host.settings[setting]);
    } catch (error) {
      this.workspace.report(error);
    }
    this.update();
  }

  /** What the widget holds now, which the reader may have changed. */
  read(setting: Setting): string | undefined {
    const { workspace, editor } = this;
    if (isControl(setting)) return workspace.main.controls[setting];
    if (setting === "prompt") return workspace.run.prompt;
    if (setting === "source") return editor.choice;
    if (setting === "table") return editor.choice === "table" ? editor.draft.text : undefined;
    if (setting === "reading") return editor.choice === "table" ? editor.draft.reading : undefined;
    return this.#host.settings[setting];
  }

  attributes(): Record<string, string> {
    const inUse: string[] = ["mode", "seed", ...controlsInUse(this.workspace.main.controls)];
    const matters = (setting: Setting): boolean => {
      if (isControl(setting)) return inUse.includes(setting);
      if (setting === "source") return this.editor.choice !== "model";
      return setting !== "shareUrl" && setting !== "addOns";
    };
    const entries = ["prompt" as const, ...SETTINGS]
      .filter(matters)
      .map((setting) => [attributeOf(setting), this.read(setting)]);
    const needsAddOn = this.workspace.run.source.kind === "recorded";
    return {
      ...Object.fromEntries(entries.filter(([, value]) => value !== undefined)),
      ...(needsAddOn && { "add-ons": "./" }),
    };
  }

  shareLink(): string {
    const { shareUrl } = this.#host.settings;
    const page = shareUrl
      ? new URL(shareUrl, document.baseURI).href
      : location.href.replace(/#.*/s, "");
    const widget = shareUrl ? "" : this.#host.identity();
    const run = packLink(writeRecord(this.workspace.toRecord()));
    return `${page}${page.includes("#") ? "&" : "#"}${new URLSearchParams(widget ? { widget, run } : { run })}`;
  }

  framePage(): string {
    const page = this.#host.settings.shareUrl?.replace(/#.*/s, "") ?? "";
    return /^https?:/.test(page) ? page : "tokenstep.html";
  }

  #apply(setting: Setting, value: string | undefined): Promise<void> | undefined {
    const names = readList(value ?? "");
    if (isControl(setting))
      this.workspace.setControls({ [setting]: value ?? DEFAULT_CONTROLS[setting] });
    else if (setting === "prompt") this.#applyPrompt(value ?? DEFAULT_PROMPT);
    else if (setting === "model") return this.#applyModel(value);
    else if (setting === "panels") checkNames(setting, names, ["none", ...PANELS]);
    else if (setting === "open") this.#applyOpen(names);
    else if (setting === "locked") checkNames(setting, names, LOCKABLE);
    else if (setting === "theme") checkNames(setting, names, ["light", "dark", "auto"]);
    else if (setting !== "addOns" && setting !== "shareUrl") return this.#applySource(setting);
    return undefined;
  }

  #applyPrompt(prompt: string): void {
    if (this.workspace.run.source.kind === "recorded")
      this.editor.choose(this.editor.choice, prompt);
    else if (prompt !== this.workspace.run.prompt) this.workspace.restart(prompt);
  }

  async #applyModel(address: string | undefined): Promise<void> {
    const engine = await sharedEngine(address);
    // A slow download must not undo a later choice.
    if (address === this.#host.settings.model) this.workspace.useEngine(engine, true);
  }

  async #applySource(changed: Setting): Promise<void> {
    const {
      table,
      reading,
      prompt,
      source = table === undefined ? "model" : "table",
    } = this.#host.settings;
    if (table !== undefined && (source === "table" || changed !== "source")) {
      checkNames("reading", readList(reading ?? ""), ["logits", "probabilities"]);
      this.workspace.restart(prompt ?? "");
      this.editor.edit({
        text: table,
        reading: reading === "logits" || reading === "probabilities" ? reading : undefined,
      });
      return;
    }
    if (Object.hasOwn(ADD_ONS, source)) await this.fetchAddOn(source);
    this.editor.choose(source, prompt ?? (source === "model" ? DEFAULT_PROMPT : undefined));
  }

  #applyOpen(names: string[]): void {
    checkNames("open", names, PANELS);
    this.screen.openGroups.clear();
    this.screen.openPanels.clear();
    for (const panel of PANELS) if (names.includes(panel)) this.reveal(panel);
  }
}
