// A tree that can be walked by keyboard: up, down, left to the parent, right to a child, Enter.

import { html, nothing, type TemplateResult } from "lit";
import { visible } from "../sources/spelling.ts";
import { noticeLine } from "./pieces.ts";
import type { Translate } from "./strings.ts";

const DEEPEST_INDENT = 12;
const LONGEST_LABEL = 80;

export interface TreeRow {
  level: number;
  tokens: string[];
  note: string;
  isLeaf: boolean;
  isCurrent?: boolean;
  isPruned?: boolean;
  choose?: (() => void) | undefined;
}

export interface Tree {
  rows: TreeRow[];
  /** What goes between tokens in the text. */
  joiner: string;
  /** A tree that is made on request can fall behind the run. */
  isStale?: boolean;
}

function label(tokens: string[], joiner: string): string {
  // Only a space at either end needs its mark.
  const text = visible(tokens.join(joiner && "·")).replace(/(?!^)␣(?!$)/g, " ");
  return text.length > LONGEST_LABEL
    ? `${text.slice(0, LONGEST_LABEL - 20)}…${text.slice(-20)}`
    : text;
}

function destination(rows: TreeRow[], at: number, key: string): number | undefined {
  const level = rows[at]?.level ?? 1;
  return {
    ArrowUp: at - 1,
    ArrowDown: at + 1,
    ArrowLeft: rows.findLastIndex((row, i) => i < at && row.level < level),
    ArrowRight: rows[at]?.isLeaf ? at : at + 1,
    Home: 0,
    End: rows.length - 1,
  }[key];
}

export function treeView(
  name: string,
  { rows, joiner, isStale }: Tree,
  t: Translate,
): TemplateResult {
  const pressed = (event: KeyboardEvent): void => {
    const items = [...(event.currentTarget as HTMLElement).children] as HTMLElement[];
    const at = items.indexOf(event.target as HTMLElement);
    const to = destination(rows, at, event.key);
    if (to !== undefined) items[to]?.focus();
    else if (event.key === "Enter" || event.key === " ") rows[at]?.choose?.();
    else return;
    event.preventDefault();
  };
  const entry = Math.max(
    0,
    rows.findIndex((row) => row.isCurrent),
  );
  return html`${isStale ? noticeLine(t("staleTree")) : nothing}<div class="tree" role="tree" aria-label=${name} @keydown=${pressed}>${rows.map(
    (
      row,
      i,
    ) => html`<div role="treeitem" aria-level=${row.level} aria-selected=${row.isCurrent === true}
      tabindex=${i === entry ? 0 : -1} class="${row.isPruned ? "pruned" : ""} ${row.choose ? "choosable" : ""}"
      .style=${`--level:${Math.min(row.level - 1, DEEPEST_INDENT)}`} @click=${() => row.choose?.()}>
      <code>${label(row.tokens, joiner)}</code><span>${row.note}</span></div>`,
  )}</div>`;
}
