// A typed table as it was understood, with the choices that a person can make about it.

import { html, nothing, type TemplateResult } from "lit";
import { visible } from "../../sources/spelling.ts";
import type { Layout } from "../../sources/tables/read.ts";
import { whole } from "../../ui/numbers.ts";
import { button, hint, type Option, picker, scroller } from "../../ui/pieces.ts";
import type { Translate } from "../../ui/strings.ts";

const MOST_ROWS = 5;
const MOST_COLUMNS = 24;
const LONGEST_CELL = 24;

type Kind = "tokenColumn" | "valueColumn";

export interface GridProps extends Layout {
  onColumn(kind: Kind, index: number): void;
  onPosition(position: number): void;
}

function shortened(text: string): string {
  const letters = [...text];
  return letters.length > LONGEST_CELL ? `${letters.slice(0, LONGEST_CELL).join("")}…` : text;
}

export function stepperView(grid: GridProps, isLocked: boolean, t: Translate): unknown {
  const { positions, onPosition } = grid;
  if (!positions || positions.count < 2) return nothing;
  const { index, count, chosen } = positions;
  const place = {
    position: whole(index + 1),
    count: whole(count),
    token: JSON.stringify(visible(chosen)),
  };
  return html`<div class="buttons positions">
    ${button(t("previousPosition"), () => onPosition(index - 1), isLocked || index === 0)}
    ${button(t("nextPosition"), () => onPosition(index + 1), isLocked || index === count - 1)}
    <span class="hint" aria-live="polite">${t("atPosition", place)}</span></div>`;
}

export function gridView(grid: GridProps, isLocked: boolean, t: Translate): TemplateResult {
  const { rows, tokenColumn, valueColumn } = grid;
  const names = grid.heading
    .slice(0, MOST_COLUMNS)
    .map((name, index) => shortened(name) || t("unnamedColumn", { number: index + 1 }));
  const classOf = (index: number): string =>
    index === tokenColumn || index === valueColumn ? "used" : "";
  const columnPicker = (kind: Kind): TemplateResult => {
    const entries = names.map((name, index): Option => [String(index), name]);
    const unchosen: Option[] = grid[kind] === undefined ? [["", t("chooseColumn"), true]] : [];
    const choose = (index: string): void => grid.onColumn(kind, Number(index));
    return picker(t(kind), [...unchosen, ...entries], String(grid[kind] ?? ""), choose, isLocked);
  };
  const table = html`<table class="understood" part="grid">
    <thead><tr><th scope="col">${t("lineColumn")}</th>
      ${names.map((name, index) => html`<th scope="col" class=${classOf(index)}>${name}</th>`)}</tr></thead>
    <tbody>${rows.slice(0, MOST_ROWS).map(
      ({ line, cells }, row) =>
        html`<tr><td>${line.number}</td>${cells.slice(0, MOST_COLUMNS).map(({ text }, index) => {
          const shown = index === tokenColumn ? visible(grid.tokens?.[row] ?? text) : text;
          return html`<td class=${classOf(index)}>${shortened(shown)}</td>`;
        })}</tr>`,
    )}</tbody></table>`;
  return html`${scroller(t("gridLabel"), table)}
    ${hint(t(rows.length > MOST_ROWS ? "gridHead" : "gridWhole", { format: t(`format-${grid.format}`), shown: MOST_ROWS, count: whole(rows.length) }))}
    <div class="column-pickers">${columnPicker("tokenColumn")}${columnPicker("valueColumn")}</div>`;
}
