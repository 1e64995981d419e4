// Share links in the page's own address.

import type { Notice } from "../../ui/feature.ts";
import { openRecord, verify, withRecord } from "../../workspace/actions/records.ts";
import {
  parseRecord,
  type RunRecord,
  versionPreface,
  writeRecord,
} from "../../workspace/records/format.ts";
import { unpackLink } from "../../workspace/records/link.ts";
import { recordOf } from "../../workspace/records/segments.ts";
import { settled } from "../../workspace/work.ts";
import type { Keeper } from "./storage/keeper.ts";
import { digestOf } from "./storage/place.ts";
import type { Widget } from "./widget.ts";

/** Tells an element from the others on its page. It is empty for a first one with no id. */
export function identityOf(element: Element): string {
  const index = [...document.querySelectorAll(element.localName)].indexOf(element);
  return element.id || (index > 0 ? String(index) : "");
}

export function linkFor(element: Element): string | null {
  const fragment = new URLSearchParams(location.hash.slice(1));
  return (fragment.get("widget") ?? "") === identityOf(element) ? fragment.get("run") : null;
}

// Whether someone has followed the address, and no widget has answered yet. A reload is no such
// thing, nor is Back, nor the loading of a frame. Unlike hashchange, popstate also reports the same
// link again.
const [loading] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
let isJustFollowed = loading?.type === "navigate" && parent === window;
let isGoingBack = false;
// A browser without this API takes Back for a link that was followed, which Undo takes back.
(window as { navigation?: EventTarget }).navigation?.addEventListener("navigate", (event) => {
  isGoingBack = (event as Event & { navigationType: string }).navigationType === "traverse";
});
addEventListener("popstate", () => {
  isJustFollowed = !isGoingBack;
});

export class Links {
  readonly #element: Element;
  readonly #widget: Widget;
  readonly #keeper: Keeper;
  /** It stands until the reader moves on from that entry of the history. */
  #remark: { at: number; notice(): Notice } | undefined;

  constructor(element: Element, widget: Widget, keeper: Keeper) {
    this.#element = element;
    this.#widget = widget;
    this.#keeper = keeper;
  }

  get notice(): Notice | undefined {
    return this.#remark?.notice();
  }

  /** After any change. */
  review(): void {
    if (this.#remark?.at !== this.#widget.workspace.history.at) this.#remark = undefined;
  }

  /** A link that was just followed wins over the reader's work. After a reload, their work wins. */
  follow(): void {
    const link = linkFor(this.#element);
    if (link === null) return;
    const { workspace, t } = this.#widget;
    const isKnown = this.#keeper.link === digestOf(link) && !isJustFollowed;
    isJustFollowed = false;
    try {
      const record = parseRecord(unpackLink(link));
      this.#keeper.link = digestOf(link);
      if (!isKnown) {
        this.#open(record);
      } else if (this.#differsFrom(record)) {
        const take = (): void => this.#open(record);
        this.#say(() => ({ text: t("linkChanged"), offer: { label: t("openLinkAgain"), take } }));
      }
    } catch (error) {
      workspace.report(error);
    }
    if (identityOf(this.#element)) requestAnimationFrame(() => this.#element.scrollIntoView());
  }

  #open(record: RunRecord): void {
    const { workspace, t } = this.#widget;
    const [hasWork, differs] = [workspace.history.canUndo, this.#differsFrom(record)];
    if (differs) void openRecord(workspace, record);
    else void verify(workspace, versionPreface(record.version));
    if (hasWork && differs) this.#say(() => ({ text: t("linkReplaced") }));
    if (differs && record.lanes.length > 0) this.#widget.reveal("compare");
  }

  #differsFrom(record: RunRecord): boolean {
    const { work, library } = this.#widget.workspace;
    const linked = settled(withRecord(work, record, library));
    return writeRecord(recordOf(linked)) !== writeRecord(recordOf(work));
  }

  #say(notice: () => Notice): void {
    this.#remark = { at: this.#widget.workspace.history.at, notice };
    this.#widget.update();
  }
}
