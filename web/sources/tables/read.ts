// Reads a table in steps: the format gives a grid, the columns are chosen, and the cells are read.

import { worded } from "../../base/messages.ts";
import { describe, messageOf } from "../../engine/checks.ts";
import { visible } from "../spelling.ts";
import { anotherTableAt, type Body, bodyOf } from "./body.ts";
import { faultOf, readEntries, readTokens } from "./cells.ts";
import { type Column, chooseColumns, columnsOf, isBlank } from "./columns.ts";
import { gridOf } from "./formats/index.ts";
import type { Format, Positions, Row } from "./grid.ts";
import { isMeasure } from "./headings.ts";
import { readValues } from "./reading.ts";
import { type Draft, LONGEST_TABLE, type Table } from "./table.ts";

const MOST_NOTICES = 12;

/** The grid, as far as it was made out. */
export interface Layout {
  format: Format;
  heading: string[];
  rows: Row[];
  tokenColumn: number | undefined;
  valueColumn: number | undefined;
  positions: Positions | undefined;
  /** By row, once they have been read. */
  tokens?: string[];
}

/** It has either a table or an error. */
export interface Understanding {
  table?: Table;
  error?: string;
  layout?: Layout | undefined;
  notices: string[];
}

const nameOf = ({ heading, index }: Column): string =>
  heading ? describe(heading) : String(index + 1);

function checkShape({ heading, rows }: Body, columns: Column[], value: Column | undefined): void {
  const [first] = rows;
  if (!first) throw new Error(worded("tableEmpty"));
  const uneven = rows.find(({ cells }) => cells.length !== heading.length);
  if (uneven) throw faultOf(uneven);
  const steps = columns.find((column) => /^(step|pos(ition)?)$/i.test(column.heading))?.cells ?? [];
  if (steps.length > 0 && heading.includes("u")) throw new Error(worded("runAsTable"));
  const second = steps.findIndex(({ text }) => text !== steps[0]?.text);
  if (second > 1) throw anotherTableAt(rows[second] as Row);
  const unusable = !value && columns.find(({ role }) => isMeasure(role));
  if (unusable) throw new Error(worded("columnUnusable", { name: nameOf(unusable) }));
}

/** The table's own export is ranked, but the draw goes by id. */
function inIdOrder(table: Table, columns: Column[]): Table {
  const ids = columns.find(({ heading }) => heading === "id")?.numbers ?? [];
  const order = ids.map((_, row) => row).sort((a, b) => (ids[a] ?? 0) - (ids[b] ?? 0));
  if (ids.length !== table.tokens.length || order.some((row, id) => ids[row] !== id)) return table;
  const inOrder = <Item>(items: Item[]): Item[] => order.map((row) => items[row] as Item);
  return { ...table, tokens: inOrder(table.tokens), values: inOrder(table.values) };
}

function read(draft: Draft, found: Understanding): Table {
  const { text, reading, position = 0 } = draft;
  if (text.length > LONGEST_TABLE)
    throw new Error(worded("tableTooLong", { limit: LONGEST_TABLE, length: text.length }));
  const grid = gridOf(text, position);
  const body = bodyOf(grid);
  const columns = columnsOf(body);
  const { token, value } = chooseColumns(columns, draft);
  const { heading, rows } = body;
  const chosen = { tokenColumn: token?.index, valueColumn: value?.index };
  found.layout = { format: grid.format, heading, rows, ...chosen, positions: grid.positions };

  checkShape(body, columns, value);
  if (!token || !value) {
    const isNamed = heading.length > 2 && heading.some(Boolean);
    throw isNamed ? new Error(worded("whichColumns")) : faultOf(rows[0] as Row);
  }
  const notices = [...grid.notices, ...body.notices].slice(0, MOST_NOTICES);
  const isGuess = draft.tokenColumn === undefined || draft.valueColumn === undefined;
  const hasOthers = columns.some((each) => each !== token && each !== value && !isBlank(each));
  const isSwapped = !token.heading && token.numbers && value.index < token.index;
  if (isGuess && (hasOthers || isSwapped))
    notices.push(worded("columnsTaken", { tokens: nameOf(token), numbers: nameOf(value) }));
  const entries = readEntries(rows, value, notices);
  const tokens = readTokens(rows, token, notices);
  found.layout.tokens = tokens;
  const table = { tokens, ...readValues(entries, value, columns, reading, notices) };
  found.notices = notices;
  return inIdOrder(table, columns);
}

export function understand(draft: Draft): Understanding {
  const found: Understanding = { notices: [] };
  try {
    const table = read(draft, found);
    return { ...found, table };
  } catch (error) {
    return { ...found, error: messageOf(error) };
  }
}

/** For a text with a table for each step of a reply. */
export function positionNotice({ layout }: Understanding): string | undefined {
  const { index = 0, count = 0, chosen = "" } = layout?.positions ?? {};
  return count > 1
    ? worded("atPosition", { position: index + 1, count, token: describe(visible(chosen)) })
    : undefined;
}
