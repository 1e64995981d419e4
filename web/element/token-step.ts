// The <token-step> element: attributes, properties, methods and events around a Widget.

import { html, LitElement, nothing, type TemplateResult } from "lit";
import type { Step } from "../engine/api.ts";
import { checkIndex } from "../engine/checks.ts";
import { writeRecord } from "../records/format.ts";
import type { Verdict } from "../records/replay.ts";
import { isNumeric, messageOf } from "../runs/controls.ts";
import { MOST_STEPS } from "../runs/run.ts";
import { percent } from "../tables/numbers.ts";
import { readNumber } from "../tables/spelling.ts";
import { explanation } from "../views/strip.ts";
import { revealMarked } from "../views/text.ts";
import { spoken } from "../views/view.ts";
import { widgetView } from "../views/widget.ts";
import { Continuity, identityOf } from "./continuity.ts";
import { acceptDrops, keepKeysInside } from "./input.ts";
import {
  attributeOf,
  childTable,
  isControl,
  SETTINGS,
  type Setting,
  type Settings,
} from "./settings.ts";
import { ADD_ON_ARRIVED, STRINGS_CHANGED, sharedEngine, t } from "./shared.ts";
import { styles } from "./styles.ts";
import { hasLightText } from "./theme.ts";
import { Widget } from "./widget.ts";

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
          const text = this.#widget ? this.#widget.read(setting) : this.#settings[setting];
          const isNumber = text !== undefined && isControl(setting) && isNumeric(setting);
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
  #announcement = "";
  #pageIsDark = false;
  #lastRevealed: unknown;
  #lastProblem: unknown;
  #lastState: string | undefined;

  /** Resolves when the widget can be used, and rejects if it cannot start. */
  get ready(): Promise<void> {
    this.#ready ??= this.#start();
    return this.#ready;
  }

  /** The prompt and what has been drawn after it. */
  get text(): string {
    const run = this.#widget?.workspace.run;
    if (!run) return this.#settings.prompt ?? "";
    return run.source.kind === "table"
      ? [run.prompt, ...run.tokens].join(" ").trimStart()
      : run.prompt + run.tokens.join("");
  }

  /** Draws one token, as a click does. */
  step(): Step {
    const { workspace } = this.#started();
    workspace.jobs.stop();
    return workspace.drawOne();
  }

  /** Draws `count` tokens without freezing the page. Resolves when done or stopped. */
  async generate(count: number): Promise<void> {
    checkIndex("count", count, MOST_STEPS);
    await this.ready;
    const { workspace } = this.#started();
    workspace.main.validSetup();
    await workspace.draw(count);
  }

  stop(): void {
    this.#started().workspace.jobs.stop();
    this.requestUpdate();
  }

  undo(): void {
    this.#started().workspace.undo();
  }

  reset(): void {
    this.#started().workspace.reset();
  }

  /** The run record, as JSON text. */
  saveRecord(): string {
    return writeRecord(this.#started().workspace.toRecord());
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
    this.#listeners?.abort();
    this.#widget?.workspace.jobs.stop();
    this.#continuity?.saveNow();
  }

  protected override render(): TemplateResult {
    const { theme } = this.#settings;
    const isDark = theme === "dark" || (theme !== "light" && this.#pageIsDark);
    const waiting = this.#failure
      ? html`<p class="error" part="error" role="alert">${this.#failure}</p>`
      : html`<p class="hint loading">${t("loading")}</p>`;
    return html`<span class="probe" @transitionend=${() => this.#followPage()}></span>
      <div class="widget ${isDark ? "dark" : ""}" part="widget">
        ${this.#widget ? widgetView(this.#widget) : waiting}
        <p class="unseen" aria-live="polite" aria-atomic="true">${this.#announcement}</p>
      </div>
      ${this.#failure ? html`<slot></slot>` : nothing}`;
  }

  protected override updated(): void {
    const workspace = this.#widget?.workspace;
    if (workspace?.shown !== this.#lastRevealed) revealMarked(this.renderRoot);
    this.#lastRevealed = workspace?.shown;
    const problem = workspace?.message?.isProblem ? workspace.message : undefined;
    if (problem && problem !== this.#lastProblem) this.#emit("error", { message: problem.text });
    this.#lastProblem = problem;
    const state = workspace && JSON.stringify([this.text, workspace.main.controls]);
    const hasChanged = this.#lastState !== undefined && state !== this.#lastState;
    this.#lastState = state;
    if (hasChanged) this.#emit("change", { text: this.text });
  }

  #started(): Widget {
    if (this.#widget) return this.#widget;
    throw new Error(this.#failure ?? "The widget is still loading. Await its `ready` first.");
  }

  #set(setting: Setting, value: string | undefined): void {
    if (value === undefined) delete this.#settings[setting];
    else this.#settings[setting] = value;
    if (this.#widget) void this.#widget.apply(setting);
    else this.#late.add(setting);
    this.requestUpdate();
  }

  async #start(): Promise<void> {
    try {
      const [engine] = await Promise.all([sharedEngine(), documentParsed()]);
      const table = childTable(this);
      if (table !== undefined) this.#settings.table ??= table;
      const widget = new Widget(engine, {
        settings: this.#settings,
        identity: () => identityOf(this),
        changed: () => this.#changed(),
        drew: (step) => this.#drew(step),
      });
      this.#late.clear();
      await widget.start();
      for (const setting of this.#late) await widget.apply(setting);
      const continuity = new Continuity(this, this.#settings, widget);
      await continuity.start();
      this.#continuity = continuity;
      this.#widget = widget;
    } catch (error) {
      this.#failure = messageOf(error);
      this.#emit("error", { message: this.#failure });
      throw error;
    } finally {
      this.requestUpdate();
    }
    await this.updateComplete;
    this.#emit("ready", {});
  }

  #listen(): void {
    this.#listeners = new AbortController();
    const { signal } = this.#listeners;
    keepKeysInside(this, signal);
    acceptDrops(this, signal, (file) => this.#widget?.openFile(file));
    const on = (type: string, act: () => void): void => addEventListener(type, act, { signal });
    on("pagehide", () => this.#continuity?.saveNow());
    on("hashchange", () => this.#continuity?.followLink());
    on(STRINGS_CHANGED, () => this.requestUpdate());
    on(ADD_ON_ARRIVED, () => {
      this.#widget?.workspace.relink();
      this.requestUpdate();
    });
  }

  #followPage(): void {
    this.#pageIsDark = hasLightText(this);
    this.requestUpdate();
  }

  #changed(): void {
    this.requestUpdate();
    this.#continuity?.saveSoon();
  }

  #drew(step: Step): void {
    const { run } = this.#started().workspace;
    const drew = t("announceDraw", {
      step: run.path.length,
      token: spoken(step.token, t),
      probability: percent(step.probabilities[step.id] ?? 0),
    });
    this.#announcement = `${drew} ${explanation({ step, source: run.source, draw: run.tip }, t)}`;
    this.#emit("step", { step });
  }

  #emit(name: string, detail: object): void {
    this.dispatchEvent(
      new CustomEvent(`tokenstep-${name}`, { detail, bubbles: true, composed: true }),
    );
  }
}
