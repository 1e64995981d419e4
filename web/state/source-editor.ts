// The source picker's state: which source is chosen, and the table as it was typed.

import { describe } from "../engine/checks.ts";
import { messageOf } from "../runs/controls.ts";
import { modelSource, resolveSource, type Source, tableSource } from "../runs/sources.ts";
import { isPresetName, TABLE_PRESETS } from "../tables/presets.ts";
import { findRecording } from "../tables/recorded.ts";
import { type Reading, readTable, type Table, writeTable } from "../tables/table.ts";
import { DEFAULT_PROMPT, type Workspace } from "./workspace.ts";

export interface Draft {
  text: string;
  /** Undefined leaves it to be guessed. */
  reading?: Reading | undefined;
}

const isSameTable = (a: Table, b: Table): boolean =>
  a.reading === b.reading &&
  a.tokens.length === b.tokens.length &&
  a.tokens.every((token, id) => token === b.tokens[id] && a.values[id] === b.values[id]);

export class SourceEditor {
  readonly #workspace: Workspace;
  /** The typed text outlives a visit to another source. */
  #own: Draft = { text: writeTable(TABLE_PRESETS.cat) };
  /** The source that the draft made, or that stayed in use because the draft is bad. */
  #draftSource: Source | undefined;
  #error: string | undefined;
  #notices: string[] = [];

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  get isEditing(): boolean {
    return this.#draftSource === this.#workspace.run.source;
  }

  /** "model", "table", a preset's name, or an add-on's id. */
  get choice(): string {
    const { source } = this.#workspace.run;
    if (this.isEditing) return "table";
    if (source.kind === "model") return "model";
    const { spec } = source;
    if (spec.kind !== "table") return spec.kind === "recorded" ? spec.id : "model";
    return (
      Object.entries(TABLE_PRESETS).find(([, table]) => isSameTable(table, spec))?.[0] ?? "table"
    );
  }

  get draft(): Draft {
    const { source } = this.#workspace.run;
    const spec = source.kind === "table" && !this.isEditing ? source.spec : undefined;
    return spec?.kind === "table" ? { text: writeTable(spec), reading: spec.reading } : this.#own;
  }

  get error(): string | undefined {
    return this.isEditing ? this.#error : undefined;
  }

  get notices(): string[] {
    return this.isEditing ? this.#notices : [];
  }

  choose(choice: string, prompt?: string): void {
    const workspace = this.#workspace;
    const [engine] = workspace.engines;
    if (choice === "model") {
      workspace.restart(prompt, modelSource(engine));
    } else if (choice === "table") {
      this.edit(this.#own);
    } else if (isPresetName(choice)) {
      workspace.restart(
        prompt ?? TABLE_PRESETS[choice].prompt,
        tableSource(engine, TABLE_PRESETS[choice]),
      );
    } else if (/^[\w-]{1,40}$/.test(choice)) {
      // A large model's tokens bring their own space, so no recorded prompt ends in one.
      const recorded = (
        prompt ??
        findRecording(choice)?.tables[0]?.prompt ??
        DEFAULT_PROMPT
      ).trimEnd();
      workspace.restart(
        recorded,
        resolveSource({ kind: "recorded", id: choice, prompt: recorded }, workspace.engines),
      );
    } else {
      throw new Error(
        `source must be "model", "table", a preset or an add-on; got ${describe(choice)}.`,
      );
    }
  }

  /** A bad table leaves the last good one in use, and its text in the editor. */
  edit(draft: Draft): void {
    const workspace = this.#workspace;
    this.#own = draft;
    this.#error = undefined;
    this.#notices = [];
    try {
      const { table, notices } = readTable(draft.text, draft.reading);
      this.#notices = notices;
      const { source } = workspace.run;
      const isUnchanged = source.kind === "table" && isSameTable(table, source.spec as Table);
      if (!isUnchanged) workspace.restart(undefined, tableSource(workspace.engines[0], table));
    } catch (error) {
      this.#error = messageOf(error);
    }
    this.#draftSource = workspace.run.source;
    workspace.inspect(workspace.shown.draw);
  }
}
