// The <token-step> element: attributes, properties, methods and events around a Widget.

import { html, LitElement, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Step } from "../../engine/api.ts";
import { checkIndex, messageOf } from "../../engine/checks.ts";
import { readNumber } from "../../sources/spelling.ts";
import type { Picture } from "../../ui/feature.ts";
import { errorLine, hint } from "../../ui/pieces.ts";
import { draw, drawOne } from "../../workspace/actions/draws.ts";
import { byScript, undoByScript } from "../../workspace/actions/scripted.ts";
import { reset } from "../../workspace/actions/settings.ts";
import { relink } from "../../workspace/actions/sources.ts";
import { redo } from "../../workspace/actions/travel.ts";
import { attributeOf, isNumeric } from "../../workspace/controls.ts";
import type { Verdict } from "../../workspace/records/replay.ts";
import { MOST_STEPS, textOf } from "../../workspace/run.ts";
import { validSetup } from "../../workspace/work.ts";
import { applyAllSettings, applySetting, readSetting } from "./attributes.ts";
import { Continuity } from "./continuity.ts";
import { acceptClicker, fullScreenOf } from "./full-screen.ts";
import { Gauge } from "./gauge.ts";
import { acceptDrops, acceptUndoKeys, holdFocus, keepKeysInside, watchPlace } from "./input.ts";
import { identityOf } from "./links.ts";
import { Reporter } from "./reporter.ts";
import { childTable, SETTINGS, type Setting, type Settings } from "./settings.ts";
import { ADD_ON_ARRIVED, STRINGS_CHANGED, sharedEngine, t } from "./shared.ts";
import { styles } from "./styles.ts";
import { hasLightText } from "./theme.ts";
import { Widget } from "./widget.ts";

/** A render costs more as the text grows, so a job gets this many times as long between two. */
const WORK_FOR_EACH_RENDER = 12;

function documentParsed(): Promise<unknown> | undefined {
  if (document.readyState !== "loading") return undefined;
  return new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
}

export class TokenStep extends LitElement {
  static override styles = styles;

  static override get observedAttributes(): string[] {
    // biome-ignore lint/complexity/noThisInStatic: Lit prepares the class that `super` is called on
    return [...super.observedAttributes, ...SETTINGS.map(attributeOf)];
  }

  static {
    for (const setting of SETTINGS) {
      Object.defineProperty(TokenStep.prototype, setting, {
        get(this: TokenStep): string | number | undefined {
          const text = this.#widget ? readSetting(this.#widget, setting) : this.#settings[setting];
          const isNumber = text !== undefined && isNumeric(setting);
          return isNumber ? (readNumber(text) ?? Number.NaN) : text;
        },
        set(this: TokenStep, value: unknown): void {
          this.#set(setting, value === undefined || value === null ? undefined : String(value));
        },
      });
    }
  }

  readonly #settings: Settings = {};
  #widget: Widget | undefined;
  #ready: Promise<void> | undefined;
  /** Settings that arrived while the widget was starting. */
  readonly #late = new Set<Setting>();
  #failure: string | undefined;
  #listeners: AbortController | undefined;
  #continuity: Continuity | undefined;
  readonly #reporter = new Reporter(this);
  #picture: Picture | undefined;
  #nextProgressAt = 0;
  #pageIsDark = false;
  /** A render that moves the dragged element takes its focus, but must not end the drag. */
  #isRendering = false;
  readonly #gauge = new Gauge(() => this.requestUpdate());

  /** Resolves when the widget can be used, and rejects if it cannot start. */
  get ready(): Promise<void> {
    this.#ready ??= this.#start();
    return this.#ready;
  }

  /** The prompt and what has been drawn after it. */
  get text(): string {
    const run = this.#widget?.workspace.run;
    return run ? textOf(run) : (this.#settings.prompt ?? "");
  }

  /** Draws one token, as a click does. */
  step(): Step {
    const { workspace } = this.#started();
    workspace.jobs.stop();
    return drawOne(workspace);
  }

  /** Draws `count` tokens without freezing the page. Resolves when done or stopped. */
  async generate(count: number): Promise<void> {
    checkIndex("count", count, MOST_STEPS);
    await this.ready;
    const { workspace } = this.#started();
    validSetup(workspace.work, workspace.work.main);
    await draw(workspace, count);
  }

  stop(): void {
    this.#started().workspace.jobs.stop();
    this.#changed();
  }

  undo(): void {
    undoByScript(this.#started().workspace);
  }

  redo(): void {
    redo(this.#started().workspace);
  }

  reset(): void {
    const { workspace } = this.#started();
    byScript(workspace, () => reset(workspace));
  }

  /** The run record, as JSON text. */
  saveRecord(): string {
    return this.#started().saveRecord();
  }

  /** Takes a record's text or a share link, shows it and replays it. */
  async openRecord(text: string): Promise<Verdict | undefined> {
    await this.ready;
    return this.#started().openRecord(text);
  }

  shareLink(): string {
    return this.#started().shareLink();
  }

  override attributeChangedCallback(name: string, _old: string | null, value: string | null): void {
    const setting = SETTINGS.find((candidate) => attributeOf(candidate) === name);
    if (setting) this.#set(setting, value ?? undefined);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // A property set before the script ran hides the accessor of the same name.
    for (const setting of SETTINGS.filter((name) => Object.hasOwn(this, name))) {
      const value = Reflect.get(this, setting);
      Reflect.deleteProperty(this, setting);
      Reflect.set(this, setting, value);
    }
    this.#listen();
    this.#followPage();
    this.ready.catch(() => {}); // It is shown in the element, and sent as an event.
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#widget?.workspace.jobs.stop();
    this.#listeners?.abort();
  }

  protected override performUpdate(): void {
    const start = performance.now();
    const restoreFocus = holdFocus(this.shadowRoot);
    this.#isRendering = true;
    super.performUpdate();
    this.#isRendering = false;
    restoreFocus();
    const end = performance.now();
    this.#nextProgressAt = end + WORK_FOR_EACH_RENDER * (end - start);
  }

  protected override willUpdate(): void {
    this.#picture = this.#widget?.prepare();
  }

  protected override render(): TemplateResult {
    const { theme } = this.#settings;
    const isDark = theme === "dark" || (theme !== "light" && this.#pageIsDark);
    const waiting = this.#failure
      ? errorLine(this.#failure)
      : html`<p class="hint loading">${t("loading")}</p>`;
    const workspace = this.#widget?.workspace;
    const isAtRisk = this.#continuity?.savingProblem === "cannotSave" && workspace?.history.canUndo;
    return html`<span class="probe" @transitionend=${() => this.#followPage()}></span>
      <div class="frame"><div class="widget ${isDark ? "dark" : ""}" part="widget"
        .style=${`--room:${this.#gauge.room.width}`}
        @focusout=${() => this.#isRendering || workspace?.gestures.end()}>
        <div class="ruler" ${ref(this.#gauge.watch)}></div>
        ${this.#picture?.() ?? waiting}${isAtRisk ? hint(t("cannotSave")) : nothing}
        <p class="unseen" aria-live="polite" aria-atomic="true">${this.#reporter.announcement(workspace?.run)}</p>
      </div></div>
      ${this.#failure ? html`<slot></slot>` : nothing}`;
  }

  protected override updated(): void {
    const workspace = this.#widget?.workspace;
    if (!workspace) return;
    this.#reporter.rendered(workspace, this.#continuity?.savingProblem);
  }

  #started(): Widget {
    if (this.#widget) return this.#widget;
    throw new Error(this.#failure ?? "The widget is still loading. Await its `ready` first.");
  }

  #set(setting: Setting, value: string | undefined): void {
    if (value === undefined) delete this.#settings[setting];
    else this.#settings[setting] = value;
    if (this.#widget) void applySetting(this.#widget, setting);
    else this.#late.add(setting);
    this.requestUpdate();
  }

  async #start(): Promise<void> {
    try {
      const [engine] = await Promise.all([sharedEngine(), documentParsed()]);
      const table = childTable(this);
      if (table !== undefined) this.#settings.table ??= table;
      const widget: Widget = new Widget(engine, {
        settings: this.#settings,
        identity: () => identityOf(this),
        notices: () => this.#continuity?.notices() ?? [],
        room: () => this.#gauge.room,
        fullScreen: () => fullScreenOf(this, (error) => widget.workspace.report(error)),
        revealed: () => void this.#showCompanion(),
        changed: () => this.#changed(),
        drew: (step) => this.#reporter.drew(step, widget.workspace.run),
      });
      this.#late.clear();
      await applyAllSettings(widget);
      await this.#applyLateSettings(widget);
      // The author's set-up is where the history starts, not something to undo.
      widget.workspace.history.restore({ states: [widget.workspace.work], at: 0 });
      this.#continuity = new Continuity(this, this.#settings, widget);
      if (this.#listeners) this.#continuity.listen(this.#listeners.signal);
      await widget.fetchWantedAddOns();
      await this.#applyLateSettings(widget);
      this.#gauge.measure();
      this.#widget = widget;
      this.#changed();
    } catch (error) {
      this.#failure = messageOf(error);
      this.#reporter.emit("error", { message: this.#failure });
      throw error;
    } finally {
      this.requestUpdate();
    }
    await this.updateComplete;
    this.#reporter.emit("ready", {});
  }

  async #applyLateSettings(widget: Widget): Promise<void> {
    for (const setting of this.#late) {
      this.#late.delete(setting);
      await applySetting(widget, setting);
    }
  }

  #listen(): void {
    this.#listeners = new AbortController();
    const { signal } = this.#listeners;
    keepKeysInside(this, signal);
    acceptDrops(this, signal, (file) => this.#widget?.openFile(file));
    acceptUndoKeys(this, signal, () => this.#widget?.workspace);
    acceptClicker(this, signal, () => this.#widget);
    watchPlace(this, signal, (isThere) => {
      if (this.#widget) this.#widget.isAtCompanion = isThere;
    });
    this.addEventListener("fullscreenchange", () => this.#enterOrLeaveFullScreen(), { signal });
    this.#continuity?.listen(signal);
    const on = (type: string, act: () => void): void => addEventListener(type, act, { signal });
    on("resize", () => this.#gauge.measure());
    on(STRINGS_CHANGED, () => this.requestUpdate());
    on(ADD_ON_ARRIVED, () => this.#widget && relink(this.#widget.workspace));
  }

  async #showCompanion(): Promise<void> {
    await this.updateComplete;
    this.renderRoot.querySelector(".companion")?.scrollIntoView({ block: "nearest" });
  }

  #enterOrLeaveFullScreen(): void {
    this.#gauge.measure();
    this.requestUpdate();
    // Else a clicker that sends Space or Enter would press the full-screen button again.
    if (this.matches(":fullscreen"))
      this.renderRoot.querySelector<HTMLElement>(".primary")?.focus();
  }

  #followPage(): void {
    this.#pageIsDark = hasLightText(this);
    this.requestUpdate();
  }

  #changed(): void {
    const jobs = this.#widget?.workspace.jobs;
    const isProgress = jobs?.isWorking && jobs.progress !== undefined;
    if (!isProgress || performance.now() >= this.#nextProgressAt) this.requestUpdate();
    this.#continuity?.changed();
  }
}
