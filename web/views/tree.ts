// A tree that can be walked by keyboard: up, down, left to the parent, right to a child, Enter.

import { html, type TemplateResult } from "lit";
import type { TreeRow } from "../runs/trees.ts";
import { visible } from "../tables/spelling.ts";

const DEEPEST_INDENT = 12;
const LONGEST_LABEL = 80;

function label(tokens: string[], separator: string): string {
  // Only a space at either end needs its mark.
  const text = visible(tokens.join(separator)).replace(/(?!^)␣(?!$)/g, " ");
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

export function treeView(name: string, rows: TreeRow[], separator = ""): TemplateResult {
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
  return html`<div class="tree" role="tree" aria-label=${name} @keydown=${pressed}>${rows.map(
    (
      row,
      i,
    ) => html`<div role="treeitem" aria-level=${row.level} aria-selected=${row.isCurrent === true}
      tabindex=${i === entry ? 0 : -1} class="${row.isPruned ? "pruned" : ""} ${row.choose ? "choosable" : ""}"
      .style=${`--level:${Math.min(row.level - 1, DEEPEST_INDENT)}`} @click=${() => row.choose?.()}>
      <code>${label(row.tokens, separator)}</code><span>${row.note}</span></div>`,
  )}</div>`;
}
