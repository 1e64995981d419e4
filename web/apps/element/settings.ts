// The element's attributes. Each has a property of the same name in camel case.

import { CONTROLS, type Control } from "../../workspace/controls.ts";

const OTHER_SETTINGS = [
  "prompt",
  "source",
  "table",
  "reading",
  "model",
  "lanes",
  "show",
  "rows",
  "beside",
  "panels",
  "open",
  "locked",
  "theme",
  "addOns",
  "shareUrl",
] as const;

export type Setting = Control | (typeof OTHER_SETTINGS)[number];
export type Settings = Partial<Record<Setting, string>>;

export const SETTINGS: readonly Setting[] = [...CONTROLS, ...OTHER_SETTINGS];

export const isControl = (setting: string): setting is Control =>
  CONTROLS.some((control) => control === setting);

/** The text of a typed table given as a child: a <table>, or any element marked data-table. */
export function childTable(host: Element): string | undefined {
  const child = host.querySelector(":scope > table, :scope > [data-table]");
  if (!(child instanceof HTMLTableElement)) return child?.textContent ?? undefined;
  const cell = ({ textContent }: Element): string =>
    `"${(textContent ?? "").trim().replaceAll('"', '""')}"`;
  return Array.from(child.rows, (row) => Array.from(row.cells, cell).join("\t")).join("\n");
}
