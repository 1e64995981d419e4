// Where a widget's work comes from when the page opens: a share link, or the tab's storage.

import { parseRecord } from "../records/format.ts";
import { unpackLink } from "../records/link.ts";
import { recall, remember } from "./memory.ts";
import type { Settings } from "./settings.ts";
import type { Widget } from "./widget.ts";

const SAVE_DELAY_MILLISECONDS = 400;

/** Tells an element from the others on its page. It is empty for a first one with no id. */
export function identityOf(element: Element): string {
  const index = [...document.querySelectorAll(element.localName)].indexOf(element);
  return element.id || (index > 0 ? String(index) : "");
}

export class Continuity {
  readonly #element: Element;
  readonly #settings: Settings;
  readonly #widget: Widget;
  #key = "";
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(element: Element, settings: Settings, widget: Widget) {
    this.#element = element;
    this.#settings = settings;
    this.#widget = widget;
  }

  /** A link that was just followed wins over stored work; after a reload, the stored work wins. */
  start(): Promise<void> {
    const [navigation] = performance.getEntriesByType("navigation");
    return this.#restore((navigation as PerformanceNavigationTiming)?.type !== "navigate");
  }

  followLink(): void {
    if (this.#linkedRun() !== null) void this.#restore(false);
  }

  saveSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.saveNow(), SAVE_DELAY_MILLISECONDS);
  }

  /** Does nothing unless a change is waiting. */
  saveNow(): void {
    if (this.#timer === undefined) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    remember(this.#key, this.#widget.workspace, this.#widget.editor);
  }

  #linkedRun(): string | null {
    const fragment = new URLSearchParams(location.hash.slice(1));
    return (fragment.get("widget") ?? "") === identityOf(this.#element)
      ? fragment.get("run")
      : null;
  }

  async #restore(prefersStored: boolean): Promise<void> {
    const { workspace, editor } = this.#widget;
    const link = this.#linkedRun();
    const identity = identityOf(this.#element);
    this.#key = JSON.stringify(["tokenstep", location.pathname, identity, this.#settings, link]);
    const wasRecalled = (prefersStored || link === null) && recall(this.#key, workspace, editor);
    try {
      if (link !== null && !wasRecalled) void workspace.open(parseRecord(unpackLink(link)));
    } catch (error) {
      workspace.report(error);
    }
    if (workspace.lanes.length > 0) this.#widget.reveal("compare");
    if (link !== null && identity) requestAnimationFrame(() => this.#element.scrollIntoView());
    await this.#widget.fetchMissingAddOn();
  }
}
