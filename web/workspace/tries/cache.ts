// Draws the tries that views ask for, in the background, and keeps them. A try follows from its row
// and its seed, so one that was drawn for any view or plan serves every other.

import { memo, memoFor } from "../../base/memo.ts";
import { nextTurn } from "../../base/turns.ts";
import type { Stopped } from "../../engine/api.ts";
import { isQuick } from "../../sources/source.ts";
import { type Message, messageOf } from "../../strings/message.ts";
import { Jobs, PAUSE, type Steps } from "../jobs.ts";
import { type Rollout, rollouts } from "../rollout.ts";
import type { Workspace } from "../workspace.ts";
import type { Plan, Row } from "./plan.ts";

/** Those of the three views, and of a few changes back. */
const KEPT_ROWS = 96;
/** A batch shares the model's passes, and is what a stop can lose. */
const BATCH = { leastSeeds: 4, tokens: 480, seedsIfSlow: 8 };
/** What takes less is drawn again after a reload, and so is not stored. */
const MILLISECONDS_WORTH_STORING = 500;
const MILLISECONDS_BETWEEN_STORING = 1000;
/** About what a try takes besides its tokens, and what each of those does. */
const BYTES = { try: 200, token: 12 };

export interface Try {
  seed: string;
  ids: Uint32Array;
  text: string;
  stopped: Stopped;
  /** Of all its tokens, in nats, under the model and before any setting. */
  logProbability: number;
}

/** A panel that shows tries. */
export interface Viewer {
  /** Undefined while the work asks for none, or the widget has left its page. */
  plan(): Plan | undefined;
  /** Whether a quick model may draw them unasked. */
  isWatching(plan: Plan): boolean;
}

export interface Drawn {
  /** For each row, by seed. A list is the same object until it gains a try. */
  rows: (readonly (Try | undefined)[])[];
  count: number;
  total: number;
  isDrawing: boolean;
  error: Message | undefined;
}

interface Stored {
  tries: Try[];
  isStopped: boolean;
}

interface Context {
  readonly workspace: Workspace;
  readonly store: {
    get<Value>(key: string): Promise<Value | undefined>;
    set(key: string, value: unknown, size: { bytes: number; isSpare: boolean }): Promise<boolean>;
  };
  update(): void;
}

/** All that is known of one row. */
interface Entry {
  readonly storeKey: string;
  readonly tries: Map<string, Try>;
  /** What the reader last pressed. */
  wish?: "draw" | "stop" | undefined;
  error?: Message | undefined;
  /** Whether the store has answered. */
  isRead: boolean;
  /** Spent on drawing it. Infinite once it must be stored whatever it cost. */
  milliseconds: number;
}

const tryOf = ({ seed, ids, text, stopped, surprisals }: Rollout): Try => ({
  seed,
  ids: Uint32Array.from(ids),
  text,
  stopped,
  logProbability: surprisals.reduce((sum, each) => sum - each, 0),
});

/** `_size` is there to be compared. */
const listerOf = memoFor((_row: Row) =>
  memo((seeds: Plan["seeds"], { tries }: Entry, _size: number) =>
    seeds.map((seed) => tries.get(seed)),
  ),
);

export class TryCache {
  readonly #context: Context;
  readonly #onProgress: () => void;
  readonly #jobs: Jobs;
  readonly #viewers = new Set<Viewer>();
  /** The one that was used longest ago comes first. */
  readonly #entries = new Map<string, Entry>();
  readonly #unstored = new Set<Entry>();
  #storedAt = -Infinity;

  constructor(context: Context, onProgress: () => void) {
    this.#context = context;
    this.#onProgress = onProgress;
    const { workspace } = context;
    this.#jobs = new Jobs(
      () => {},
      (error) => workspace.report(error),
      () => workspace.jobs.progress !== undefined || workspace.prefiller.isWorking,
    );
  }

  /** What there is of a viewer's plan. The rest is on its way, if it may be drawn. */
  of(viewer: Viewer, plan: Plan): Drawn {
    this.#viewers.add(viewer);
    const rows = plan.rows.map((row) => this.#triesOf(plan, row));
    const count = rows.reduce((sum, tries) => sum + tries.filter(Boolean).length, 0);
    const total = rows.length * plan.seeds.length;
    const isDrawing = count < total && this.#mayDraw(viewer, plan);
    // After the render, which must not pay for a slice.
    if (isDrawing) void nextTurn().then(() => this.#start());
    const error = this.#entriesOf(plan).find(({ error }) => error)?.error;
    return { rows, count, total, isDrawing, error };
  }

  draw(plan: Plan): void {
    for (const entry of this.#entriesOf(plan))
      Object.assign(entry, { wish: "draw", error: undefined });
    this.#context.update();
  }

  stop(plan: Plan): void {
    for (const entry of this.#entriesOf(plan)) {
      this.#unstored.add(Object.assign(entry, { wish: "stop", milliseconds: Infinity }));
    }
    this.#store();
    this.#context.update();
  }

  /** What has been forgotten must not be written back. */
  forget(): void {
    this.#jobs.stop();
    this.#entries.clear();
    this.#unstored.clear();
  }

  #entryOf({ key }: Row): Entry {
    const entry = this.#entries.get(key) ?? this.#newEntry(`tries:${key}`);
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    const [oldest = ""] = this.#entries.keys();
    if (this.#entries.size > KEPT_ROWS) this.#entries.delete(oldest);
    return entry;
  }

  #newEntry(storeKey: string): Entry {
    const entry: Entry = { storeKey, tries: new Map(), isRead: false, milliseconds: 0 };
    void this.#context.store.get<Stored>(storeKey).then((stored) => {
      for (const each of stored?.tries ?? []) entry.tries.set(each.seed, each);
      if (stored) entry.milliseconds = Infinity;
      if (stored?.isStopped) entry.wish ??= "stop";
      entry.isRead = true;
      if ([...this.#entries.values()].every(({ isRead }) => isRead)) this.#context.update();
    });
    return entry;
  }

  #entriesOf(plan: Plan): Entry[] {
    return plan.rows.map((row) => this.#entryOf(row));
  }

  #triesOf({ seeds }: Plan, row: Row): (Try | undefined)[] {
    const entry = this.#entryOf(row);
    return listerOf(row)(seeds, entry, entry.tries.size);
  }

  #mayDraw(viewer: Viewer, plan: Plan): boolean {
    const { source } = plan.root.origin;
    const entries = this.#entriesOf(plan);
    if (source.problem || entries.some(({ wish, error }) => wish === "stop" || error)) return false;
    const isAsked = entries.some(({ wish }) => wish === "draw");
    return isAsked || (isQuick(source) && viewer.isWatching(plan));
  }

  /** The row that lacks the most, so that rows grow side by side and a stop is fair to each. */
  #next(): { viewer: Viewer; plan: Plan; row: Row; seeds: string[] } | undefined {
    const due = [...this.#viewers].flatMap((viewer) => {
      const plan = viewer.plan();
      if (!plan || !this.#mayDraw(viewer, plan)) return [];
      const entries = this.#entriesOf(plan);
      if (!entries.every(({ isRead }) => isRead)) return [];
      const lacking = plan.rows.flatMap((row) => {
        const tries = this.#triesOf(plan, row);
        const seeds = plan.seeds.filter((_, index) => !tries[index]);
        return seeds.length > 0 ? [{ viewer, plan, row, seeds }] : [];
      });
      // A slow model is asked anew for anything more.
      if (lacking.length === 0) for (const entry of entries) entry.wish = undefined;
      return lacking;
    });
    return due.sort((a, b) => b.seeds.length - a.seeds.length)[0];
  }

  #start(): void {
    if (this.#jobs.progress === undefined) void this.#jobs.add(this.#work(), Infinity);
  }

  *#work(): Steps {
    let next = this.#next();
    if (!next) return;
    for (; next; next = this.#next()) {
      yield* this.#drawBatch(next.viewer, next.plan, next.row, next.seeds);
      if (performance.now() > this.#storedAt + MILLISECONDS_BETWEEN_STORING) this.#store();
      this.#onProgress();
    }
    this.#store();
    this.#context.update();
  }

  *#drawBatch(viewer: Viewer, { root, length }: Plan, row: Row, lacking: string[]): Steps {
    const isSlow = !isQuick(root.origin.source);
    const size = isSlow ? BATCH.seedsIfSlow : Math.max(BATCH.leastSeeds, BATCH.tokens / length);
    const extent = { seeds: lacking.slice(0, size), length };
    const [entry, began] = [this.#entryOf(row), performance.now()];
    const isWanted = (plan = viewer.plan()): boolean =>
      !!plan?.rows.some(({ key }) => key === row.key) && this.#mayDraw(viewer, plan);
    const steps = rollouts(root, row.settings, extent, this.#context.workspace.stepper);
    try {
      let step = steps.next();
      for (; !step.done; step = steps.next()) {
        yield PAUSE;
        if (!isWanted()) return;
      }
      for (const made of step.value) entry.tries.set(made.seed, tryOf(made));
      entry.milliseconds += isSlow ? Infinity : performance.now() - began;
      if (entry.milliseconds > MILLISECONDS_WORTH_STORING) this.#unstored.add(entry);
    } catch (error) {
      entry.error = messageOf(error);
    } finally {
      steps.return([]);
    }
  }

  #store(): void {
    for (const entry of this.#unstored) {
      // It would take the place of what the store has yet to hand over.
      if (!entry.isRead) continue;
      const stored: Stored = { tries: [...entry.tries.values()], isStopped: entry.wish === "stop" };
      const bytes = stored.tries.reduce(
        (sum, { ids }) => sum + BYTES.try + BYTES.token * ids.length,
        BYTES.try,
      );
      void this.#context.store.set(entry.storeKey, stored, { bytes, isSpare: true });
      this.#unstored.delete(entry);
    }
    this.#storedAt = performance.now();
  }
}
