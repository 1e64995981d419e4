// Lines that grow from the text as it once was, and that can be opened.

import { type Line, openLine } from "../../workspace/actions/draws.ts";
import { tableError } from "../../workspace/actions/tables.ts";
import { Basis, type Parts } from "../../workspace/basis.ts";
import { trackHasEnded } from "../../workspace/ending.ts";
import { lengthOf, type Run, textOf } from "../../workspace/run.ts";
import { checked } from "../../workspace/work.ts";
import type { Action } from "../controls/basics.ts";
import { type HistoryBar, historyBar } from "../controls/history-bar.ts";
import { badFieldsOf } from "../form/form.ts";
import type { Host } from "../host.ts";
import { hasTable } from "../layout/figure.ts";
import { isNarrow } from "../layout/room.ts";
import { tailOf, textBefore } from "../text/drawn-text.ts";
import type { TreeNode } from "./layout.ts";
import type { Tree } from "./view.ts";

export type ForTree = "layout" | "author" | "panels";

/** What each of their toolbars shows. */
export interface Toolbar {
  onRun: Action;
  problem: string | undefined;
  history: HistoryBar;
}

export const toolbarOf = (host: Host, start: () => void, canRun = canGrow(host)): Toolbar => ({
  onRun: canRun ? start : undefined,
  problem: badFieldsOf(host),
  history: historyBar(host),
});

/** Whether lines can be drawn on from the text, under its settings. */
export function canGrow(host: Host): boolean {
  const { workspace } = host;
  return !badFieldsOf(host) && !workspace.shown().error && !trackHasEnded(workspace.work.main);
}

/** The next draw's settings, as one part of a basis. A bad field makes it differ from any good ones. */
export function settingsOf({ workspace: { work } }: Host): string | undefined {
  return JSON.stringify(checked(work, work.main).settings);
}

/** A fixed table's draws make no sentence, so they are never quoted as one. */
export function openedLine(host: Host<"author" | "panels">): Tree["opened"] {
  const { run } = host.workspace;
  const text = run.origin.source.readsText
    ? textOf(run)
    : `${run.origin.prompt} … ${run.tip?.token}`;
  return {
    text: tailOf(text, 48),
    onShow: hasTable(host.author.figure) ? () => host.panels.reveal() : undefined,
  };
}

export function treeFrom(host: Host<"layout">, root: Run, nodes: TreeNode[]): Tree {
  const { room } = host.layout;
  const start = tailOf(textBefore(root), isNarrow(room) ? 5 : 12) || "…";
  const { source } = root.origin;
  const spell = (tokens: string[]): string =>
    source.textsOf(tokens).join(source.readsText ? "" : "·");
  return { start, nodes, spell, room };
}

const partsOfText = ({ origin, tip }: Run): unknown[] => [origin.source, origin.prompt, tip];

export class Continuations<Key> {
  /** The run that they grow from. */
  readonly root: Run;
  readonly #host: Host<ForTree>;
  /** The text of each line that has been opened is marked with its key. */
  readonly #text: Basis<Key>;
  readonly #settings: Basis;

  /** `settings` lists what the lines depend on besides the text. */
  constructor(host: Host<ForTree>, settings: Parts) {
    this.root = host.workspace.run;
    this.#host = host;
    this.#text = new Basis(() => partsOfText(host.workspace.run));
    this.#settings = new Basis(settings);
  }

  /** The line that the text now ends with. */
  get current(): Key | undefined {
    return this.#text.mark;
  }

  /** A typed table that has gone bad leaves its last good source in use. */
  get isFresh(): boolean {
    return this.#text.isFresh && this.#settings.isFresh && !tableError(this.#host.workspace.work);
  }

  open(key: Key, line: Extract<Line, { ids: unknown }>): void {
    openLine(this.#host.workspace, lengthOf(this.root), line, () => this.#text.extend(key));
  }

  tree(nodes: TreeNode[]): Tree {
    const isStale = !this.isFresh;
    const usable = isStale ? nodes.map((node) => ({ ...node, choose: undefined })) : nodes;
    const opened = this.current === undefined ? undefined : openedLine(this.#host);
    return { ...treeFrom(this.#host, this.root, usable), isStale, opened };
  }
}
