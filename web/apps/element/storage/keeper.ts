// Keeps a widget's history in the tab's storage, and knows when it could not.

import { resume } from "../../../workspace/actions/travel.ts";
import type { Timeline } from "../../../workspace/history.ts";
import { readJournal } from "../../../workspace/records/journal-reader.ts";
import { writeJournal } from "../../../workspace/records/journal-writer.ts";
import type { Work } from "../../../workspace/work.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import type { Views } from "../views.ts";
import { readFirstRelease } from "./first-release.ts";
import { Slot } from "./slot.ts";

const SAVE_DELAY_MILLISECONDS = 400;
/** How many states to keep on either side of the present, as room runs out. */
const REACHES = [Infinity, 1000, 20, 0];

/** Each is the key of its label. */
export type SavingProblem =
  "cannotSave" | "notSaved" | "partlySaved" | "savedEarlier" | "unreadableSave";

function around({ states, at }: Timeline<Work>, reach: number): Timeline<Work> {
  const first = Math.max(0, at - reach);
  return { states: states.slice(first, at + reach + 1), at: at - first };
}

export class Keeper {
  problem: SavingProblem | undefined;
  /** A digest of the share link that was last opened in this history. */
  link: string | undefined;
  readonly #workspace: Workspace;
  readonly #views: Views;
  readonly #slot: Slot | undefined;
  /** `#ends` at the last save. Any entry, Undo, Redo or other view changes them. */
  #saved: unknown[];
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(workspace: Workspace, views: Views, places: () => string[]) {
    this.#workspace = workspace;
    this.#views = views;
    this.#saved = this.#ends();
    this.#slot = Slot.open(places);
    if (!this.#slot) this.problem = "cannotSave";
  }

  /** Takes up the stored history, or else what the first release left under `oldKey`. */
  recall(oldKey: string, link: string | undefined): void {
    if (!this.#slot) return;
    const workspace = this.#workspace;
    const [text, old] = [this.#slot.read(), sessionStorage.getItem(oldKey)];
    try {
      if (text !== null) {
        const saved = JSON.parse(text);
        void resume(workspace, readJournal(saved.journal, workspace.library));
        this.link = saved.link;
        if (Array.isArray(saved.panels)) this.#views.open(saved.panels);
        this.#saved = this.#ends();
      } else if (old !== null) {
        const work = readFirstRelease(old, workspace.work, workspace.library);
        void resume(workspace, { states: [workspace.work, work], at: 1 });
        this.link = link;
        sessionStorage.removeItem(oldKey);
        this.saveNow();
      }
      if (this.#slot.isStale) this.problem = "savedEarlier";
    } catch {
      this.problem = "unreadableSave";
    }
  }

  /** While the element is on its page. */
  listen(signal: AbortSignal): void {
    this.#slot?.attend(signal, () => this.saveNow());
  }

  saveSoon(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      // A save costs as much as the history is long, so it waits for a long job to end.
      if (this.#workspace.jobs.progress === undefined) this.saveNow();
    }, SAVE_DELAY_MILLISECONDS);
  }

  saveNow(): void {
    const { history, listener } = this.#workspace;
    const [slot, ends] = [this.#slot, this.#ends()];
    if (!slot || ends.every((each, i) => each === this.#saved[i])) return;
    this.#saved = ends;
    const panels = this.#views.showing;
    const fits = (reach: number): boolean =>
      slot.write(
        JSON.stringify({ link: this.link, panels, journal: writeJournal(around(history, reach)) }),
      );
    const reach = REACHES.find(fits);
    const partly = reach === Infinity ? undefined : "partlySaved";
    const problem = reach === undefined ? "notSaved" : partly;
    if (problem === this.problem) return;
    this.problem = problem;
    listener.changed();
  }

  #ends(): unknown[] {
    const { present, states } = this.#workspace.history;
    return [present, states.at(-1), this.link, String(this.#views.showing)];
  }
}
