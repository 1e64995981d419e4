// Between an attribute's text and the other ways to give it: its property, and a child's content.

import { readNumber } from "../../../sources/spelling.ts";
import { followsRuntime, isTextList, NOT_ADDED, writeList } from "../../../workspace/controls.ts";
import { type Attribute, entryOf } from "./table.ts";

export function toProperty(attribute: Attribute, text?: string): string | number | undefined {
  if (text === undefined || entryOf(attribute).type !== "number") return text;
  if (text === NOT_ADDED) return 0;
  return text === "" && followsRuntime(attribute) ? undefined : (readNumber(text) ?? Number.NaN);
}

/** An array of strings is taken as the API takes it. */
export function fromProperty(attribute: Attribute, value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined;
  if (!Array.isArray(value)) return String(value);
  // With a comma between them, 1 and 2 would be read as one number.
  if (attribute === "varyValues") return value.join(" ");
  return isTextList(attribute) ? writeList(attribute, value) : String(value);
}

/** The text of a typed table given as a child: a <table>, or any element marked data-table. */
export function childTable(host: Element): string | undefined {
  const child = host.querySelector(":scope > table, :scope > [data-table]");
  if (!(child instanceof HTMLTableElement)) return child?.textContent ?? undefined;
  const cell = ({ textContent }: Element): string =>
    `"${(textContent ?? "").trim().replaceAll('"', '""')}"`;
  return Array.from(child.rows, (row) => Array.from(row.cells, cell).join("\t")).join("\n");
}
