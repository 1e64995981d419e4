// Where a widget's work comes from when the page opens: the tab's storage, and a share link.

import type { Notice } from "../../ui/feature.ts";
import { identityOf, linkFor } from "./addressee.ts";
import { Links } from "./links.ts";
import type { Settings } from "./settings.ts";
import { firstReleaseKey } from "./storage/first-release.ts";
import { Keeper, type SavingProblem } from "./storage/keeper.ts";
import { digestOf, placesOf } from "./storage/place.ts";
import type { Widget } from "./widget.ts";

export class Continuity {
  readonly #widget: Widget;
  readonly #keeper: Keeper;
  readonly #links: Links;

  constructor(element: Element, settings: Settings, widget: Widget) {
    // As they were at the start, since that is how a reload will find them.
    const settingsDigest = digestOf(JSON.stringify(settings));
    const link = linkFor(element)?.run ?? null;
    this.#widget = widget;
    this.#keeper = new Keeper(widget.workspace, widget.views, () =>
      placesOf(element, settingsDigest),
    );
    this.#links = new Links(element, widget, this.#keeper);
    const oldKey = firstReleaseKey(identityOf(element), settings, link);
    this.#keeper.recall(oldKey, link === null ? undefined : digestOf(link));
    this.#links.follow();
  }

  get savingProblem(): SavingProblem | undefined {
    return this.#keeper.problem;
  }

  notices(): Notice[] {
    const { problem } = this.#keeper;
    // A host without storage is no fault, and gets a quieter line.
    const saving = problem &&
      problem !== "cannotSave" && { text: this.#widget.t(problem), isProblem: true };
    return [this.#links.notice, saving].filter((notice) => !!notice);
  }

  /** While the element is on its page. */
  listen(signal: AbortSignal): void {
    this.#keeper.listen(signal);
    this.#links.listen(signal);
  }

  changed(): void {
    this.#links.review();
    this.#keeper.saveSoon();
  }
}
