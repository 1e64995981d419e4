// A tree that can be walked by keyboard: up, down, left to the parent, right to a child, Enter.

import { html, nothing, svg, type TemplateResult } from "lit";
import type { Translate } from "../../strings/translate.ts";
import { hint, link } from "../controls/basics.ts";
import { keepInView } from "../layout/keep-in-view.ts";
import { isNarrow, type Room } from "../layout/room.ts";
import { part } from "../parts.ts";
import { lettersIn } from "../text/tokens.ts";
import { type Branching, layOut, type Placed, type TreeNode } from "./layout.ts";

/** For each letter of a leaf's title and note, and beside them, in em. */
const NOTE = { letter: 0.5, boldLetter: 0.58, padding: 1.6, short: 7 };

export interface Tree extends Branching {
  room: Room;
  /** Whether its leaves' notes stay in a column of their own, should it scroll sideways. */
  pinsNotes?: boolean;
  /** A tree that is made on request can fall behind the run. */
  isStale?: boolean;
  /** The end of the text, once a line is open. */
  opened?: { text: string; onShow: (() => void) | undefined } | undefined;
}

function destination(nodes: TreeNode[], at: number, key: string): number | undefined {
  const level = nodes[at]?.level ?? 1;
  return {
    ArrowUp: at - 1,
    ArrowDown: at + 1,
    ArrowLeft: nodes.findLastIndex((node, i) => i < at && node.level < level),
    ArrowRight: nodes[at]?.isLeaf ? at : at + 1,
    Home: 0,
    End: nodes.length - 1,
  }[key];
}

function walk(event: KeyboardEvent, nodes: TreeNode[]): void {
  const items = [...(event.currentTarget as HTMLElement).children] as HTMLElement[];
  const at = items.indexOf(event.target as HTMLElement);
  const to = destination(nodes, at, event.key);
  if (to !== undefined) items[to]?.focus();
  else if (event.key === "Enter" || event.key === " ") nodes[at]?.choose?.();
  else return;
  event.preventDefault();
}

function itemView(
  chip: Placed,
  isEntry: boolean,
  hasTitle: boolean,
  isPinned: boolean,
): TemplateResult {
  const { node, x, y, width } = chip;
  const kinds = [
    node.isLeaf && "leaf",
    node.isPruned && "pruned",
    node.choose && "choosable",
    chip.isOnPath && "on-path",
  ];
  const hasRemark = node.isLeaf && !isPinned;
  const title = hasTitle && node.title ? html`<b><bdi>${node.title}</bdi></b>` : nothing;
  return html`<div role="treeitem" aria-level=${node.level} aria-selected=${node.isCurrent === true}
    aria-disabled=${!node.choose} tabindex=${isEntry ? 0 : -1} class="node ${kinds.filter(Boolean).join(" ")}"
    .style=${`left:${x}em;top:${y}em;--width:${width}em`} @click=${() => node.choose?.()}>
    <code title=${chip.whole ?? nothing}><bdi>${chip.label}</bdi></code>
    <span class=${hasRemark ? "remark" : "unseen"} part=${hasRemark ? part("remark") : nothing}>${title} <span>${node.note}</span></span></div>`;
}

export function openedView({ opened, nodes, isStale }: Tree, t: Translate): unknown {
  if (isStale) return nothing;
  if (!opened) return hint(t(nodes.every(({ choose }) => choose) ? "chooseLine" : "linesLocked"));
  return html`<p class="notice opened">${t("lineOpened")} <code><bdi>${opened.text}</bdi></code>
    ${opened.onShow && link(t("showLine"), opened.onShow)}</p>`;
}

function remarkWidth({ isLeaf, title = "", note }: TreeNode, hasTitle: boolean): number {
  if (!isLeaf) return 0;
  if (hasTitle && title) return NOTE.padding + NOTE.boldLetter * lettersIn(`${title} ${note}`);
  if (hasTitle) return NOTE.padding + NOTE.letter * lettersIn(note);
  // Where room is short, a long note takes two lines.
  const letters = lettersIn(note);
  return NOTE.padding + NOTE.letter * Math.min(letters, Math.max(NOTE.short, letters / 2 + 1));
}

const pinnedView = ({ node, y }: Placed): TemplateResult =>
  html`<div class="node leaf" .style=${`left:0;top:${y}em`} @click=${() => node.choose?.()}>
    <span class="remark" part=${part("remark")}><span>${node.note}</span></span></div>`;

/** The tree alone. */
export function branchingView(name: string, tree: Tree): TemplateResult {
  const { nodes, room } = tree;
  const hasTitles = !isNarrow(room);
  // A little is left for a scroll bar.
  const free = room.width - 1.2;
  const { root, placed, height } = layOut(tree, free, (node) => remarkWidth(node, hasTitles));
  const current = nodes.findIndex((node) => node.isCurrent);
  const entry = Math.max(0, current);
  const links = placed
    .toSorted((a, b) => Number(a.isOnPath) - Number(b.isOnPath))
    .map(
      ({ link: { path, thickness }, isOnPath, node }) =>
        svg`<path class=${isOnPath ? "on-path" : node.isPruned ? "pruned" : ""} d=${path} stroke-width=${thickness}></path>`,
    );
  const width = placed.reduce(
    (most, chip) => Math.max(most, chip.x + chip.width + remarkWidth(chip.node, hasTitles)),
    free,
  );
  const isPinned = !!tree.pinsNotes && width > free + 0.01;
  const drawing = html`<div .style=${`width:${width}em;height:${height}em`}>
        <svg viewBox="0 0 ${width} ${height}" aria-hidden="true">${links}</svg>
        <div class="node" .style=${`top:${root.y}em;--width:${root.width}em`}><code class="root"><bdi>${root.label}</bdi></code></div>
        <div role="tree" aria-label=${name} @keydown=${(event: KeyboardEvent) => walk(event, nodes)}>${placed.map(
          (chip, index) => itemView(chip, index === entry, hasTitles, isPinned),
        )}</div>
      </div>`;
  const leaves = placed.filter(({ node }) => node.isLeaf);
  // A short note keeps to one line even on a phone.
  const widthOf = ({ node }: Placed): number =>
    Math.max(remarkWidth(node, hasTitles), Math.min(NOTE.short, remarkWidth(node, true)));
  const column = Math.max(0, ...leaves.map(widthOf));
  const pinned = (): TemplateResult => html`<div class="pinned"><div>${drawing}</div>
    <div aria-hidden="true" .style=${`width:${column}em`}>${leaves.map(pinnedView)}</div></div>`;
  return html`<div class="tree" part=${part("tree")} ${keepInView("[aria-selected=true]", entry)}>${isPinned ? pinned() : drawing}</div>`;
}

export const treeView = (name: string, tree: Tree, t: Translate): TemplateResult =>
  html`${branchingView(name, tree)}
    <div role="status">${openedView(tree, t)}</div>`;
