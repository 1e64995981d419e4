// What the sweep and the beams have in common: a tree that grows from the text as it once was, and
// whose lines can be opened.

import { type Line, openLine } from "../../workspace/actions/draws.ts";
import { trackHasEnded } from "../../workspace/ending.ts";
import { type Draw, hasSameText, lengthOf, type Run, textOf } from "../../workspace/run.ts";
import { checked } from "../../workspace/work.ts";
import { tailOf } from "../drawn-text.ts";
import type { Host } from "../feature.ts";
import { hasTable } from "../figure.ts";
import { isNarrow } from "../room.ts";
import type { TreeNode } from "./layout.ts";
import type { Tree } from "./view.ts";

/** Whether lines can be drawn on from the text, under its settings. */
export function canGrow({ workspace }: Host): boolean {
  const { work } = workspace;
  return !!checked(work, work.main).setup && !workspace.shown().error && !trackHasEnded(work.main);
}

/** A fixed table's draws make no sentence, so they are never quoted as one. */
export function openedLine(host: Host): Tree["opened"] {
  const { run } = host.workspace;
  const text = run.origin.source.isLive ? textOf(run) : `${run.origin.prompt} … ${run.tip?.token}`;
  return {
    text: tailOf(text, 48),
    onShow: hasTable(host.figure) ? () => host.reveal() : undefined,
  };
}

export function treeFrom(host: Host, basis: Run, nodes: TreeNode[]): Tree {
  const { source, prompt } = basis.origin;
  const start = tailOf(source.isLive ? textOf(basis) : prompt, isNarrow(host.room) ? 5 : 12) || "…";
  return { start, nodes, joiner: source.isLive ? "" : " ", room: host.room };
}

export class Offshoots<Key> {
  readonly basis: Run;
  readonly #host: Host;
  readonly #keyAt = new Map<Draw | undefined, Key | undefined>();

  constructor(host: Host, basis: Run) {
    this.#host = host;
    this.basis = basis;
  }

  /** The line that the text now ends with. */
  get current(): Key | undefined {
    return this.#keyAt.get(this.#host.workspace.run.tip);
  }

  get isFresh(): boolean {
    const { run } = this.#host.workspace;
    return this.#keyAt.has(run.tip) || hasSameText(this.basis, run);
  }

  /** For another tree from the same basis. The line that is open stays, and is none of its own. */
  renewed(): Offshoots<Key> {
    const { tip } = this.#host.workspace.run;
    const next = new Offshoots<Key>(this.#host, this.basis);
    if (this.#keyAt.has(tip)) next.#keyAt.set(tip, undefined);
    return next;
  }

  open(key: Key, line: Line): void {
    const { workspace } = this.#host;
    openLine(workspace, lengthOf(this.basis), line, () => this.#keyAt.set(workspace.run.tip, key));
  }

  /** `isTrue` is false if anything else that it was made from has changed. */
  tree(nodes: TreeNode[], isTrue = true): Tree {
    const isStale = !this.isFresh || !isTrue;
    const usable = isStale ? nodes.map((node) => ({ ...node, choose: undefined })) : nodes;
    const opened = this.current === undefined ? undefined : openedLine(this.#host);
    return { ...treeFrom(this.#host, this.basis, usable), isStale, opened };
  }
}
