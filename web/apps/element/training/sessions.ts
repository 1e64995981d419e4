// The trainings of a page. Widgets that show the same one share its session.

import { memoFor } from "../../../base/memo.ts";
import { refOf } from "../../../sources/corpus.ts";
import type { LargeStore } from "../../../ui/host.ts";
import { keyOf, type Recipe } from "../../../workspace/training/recipe.ts";
import { TrainingSession } from "../../../workspace/training/session.ts";
import { hearOfForgetting } from "../storage/forgetting.ts";
import { KeptTrainings } from "./keeping.ts";

const MOST_LISTED = 20;

/** Without a session, the list has changed. */
export interface News {
  session?: TrainingSession;
  isProgress?: boolean;
}

const EVENT = "tokenstep-training";

const announce = (detail: News = {}): void =>
  void dispatchEvent(new CustomEvent(EVENT, { detail }));

export function hearOfTraining(act: (news: News) => void, signal: AbortSignal): void {
  addEventListener(EVENT, (event) => act((event as CustomEvent<News>).detail), { signal });
}

export class Sessions {
  /** The latest first. */
  begun: readonly Recipe[] = [];
  /** Another object once all has been forgotten. */
  kept: KeptTrainings;
  /** Weak, so that a trainer's memory is freed when no widget shows it. */
  readonly #sessions = new Map<string, WeakRef<TrainingSession>>();

  constructor(store: LargeStore) {
    this.kept = new KeptTrainings(store);
    void this.#catchUp();
    hearOfForgetting((phase) => {
      if (phase === "recover") void this.#catchUp();
      if (phase !== "forget") return;
      this.kept.close();
      for (const session of this.#sessions.values()) session.deref()?.pause();
      this.#sessions.clear();
      [this.kept, this.begun] = [new KeptTrainings(store), []];
      announce();
    });
  }

  of({ corpus, settings }: Recipe): TrainingSession {
    const recipe = { corpus: refOf(corpus), settings };
    const session: TrainingSession =
      this.#sessions.get(keyOf(recipe))?.deref() ??
      new TrainingSession(recipe, this.kept, (isProgress) => announce({ session, isProgress }));
    this.#sessions.set(session.key, new WeakRef(session));
    return session;
  }

  hasBegun(recipe: Recipe): boolean {
    return this.begun.some((each) => keyOf(each) === keyOf(recipe));
  }

  /** Puts it at the head of the list, to which another tab may have added. */
  async list({ recipe, key }: TrainingSession): Promise<void> {
    const { kept } = this;
    const headOf = (all: readonly Recipe[]): Recipe[] =>
      [recipe, ...all.filter((each) => keyOf(each) !== key)].slice(0, MOST_LISTED);
    this.begun = headOf(this.begun);
    await kept.keepBegun(headOf(await kept.begun()));
  }

  async #catchUp(): Promise<void> {
    for (const session of this.#sessions.values()) void session.deref()?.catchUp();
    const begun = await this.kept.begun();
    if (begun.length === 0) return;
    this.begun = begun;
    announce();
  }
}

export const sessionsIn = memoFor((store: LargeStore) => new Sessions(store));
