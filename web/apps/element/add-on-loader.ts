// Fetches add-ons for one widget, and knows which are on their way.

import { ADD_ONS, addOnFile, findRecording } from "../../sources/add-ons.ts";
import type { Notice } from "../../ui/feature.ts";
import { inFolder, loadScript } from "./shared.ts";
import type { Widget } from "./widget.ts";

export class AddOnLoader {
  readonly #widget: Widget;
  readonly #awaited = new Set<string>();
  /** Grows with each wish for a source, so that a slow one knows that it has been overtaken. */
  #wishes = 0;

  constructor(widget: Widget) {
    this.#widget = widget;
  }

  get notices(): Notice[] {
    return [...this.#awaited].map((id) => ({
      text: this.#widget.t("loadingAddOn", { model: ADD_ONS[id] ?? id }),
      isBusy: true,
    }));
  }

  isAwaited(id: string | undefined): boolean {
    return id !== undefined && this.#awaited.has(id);
  }

  #canFetch(id: string): boolean {
    const isAbsent = Object.hasOwn(ADD_ONS, id) && !findRecording(id);
    return isAbsent && this.#widget.settings.addOns !== undefined;
  }

  /** True once the add-on is there. */
  async fetch(id: string): Promise<boolean> {
    if (!this.#canFetch(id)) return findRecording(id) !== undefined;
    const { workspace, settings, t } = this.#widget;
    const file = addOnFile(id);
    this.#awaited.add(id);
    this.#widget.update();
    await loadScript(inFolder(settings.addOns ?? "", file)).catch(() => {
      workspace.say(t("addOnMissing", { file }), true);
    });
    this.#awaited.delete(id);
    this.#widget.update();
    return findRecording(id) !== undefined;
  }

  /** False if another source or prompt was chosen while it was on its way. */
  async isStillWantedAfter(id: string): Promise<boolean> {
    const { workspace, t } = this.#widget;
    const [wish, { draft, isEditing }, { origin }] = [
      ++this.#wishes,
      workspace.work,
      workspace.run,
    ];
    const isSlow = this.#canFetch(id);
    const isThere = await this.fetch(id);
    const { work, run } = workspace;
    const isUnmoved = run.origin === origin && work.draft === draft && work.isEditing === isEditing;
    if (!isSlow || (wish === this.#wishes && isUnmoved)) return true;
    if (isThere && wish === this.#wishes)
      workspace.say(t("addOnReady", { model: ADD_ONS[id] ?? id }));
    return false;
  }

  /** For runs that were opened before their recorded logits were at hand. Undefined if none is. */
  fetchWanted(): Promise<unknown> | undefined {
    const ids = [...this.#widget.workspace.library.wantedAddOns].filter((id) => this.#canFetch(id));
    const relink = (): void => this.#widget.relink();
    return ids.length > 0 ? Promise.all(ids.map((id) => this.fetch(id))).then(relink) : undefined;
  }
}
