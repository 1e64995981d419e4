// Tables as JSON or as Python prints them: by token, by row or by column.

import { worded } from "../../../base/messages.ts";
import { describe } from "../../../engine/checks.ts";
import { type Cell, cellOf, EMPTY, type Grid, isRowLike, type Row } from "../grid.ts";
import { isMeasure, roleOf } from "../headings.ts";
import { childrenOf, fieldOf, type Literal, parseLiterals } from "./literal.ts";
import { gridOfLogprobs } from "./logprobs.ts";

// What may stand around the data: a fence, an assignment, and the frame of a stream's events.
const WRAPPING =
  /^[ \t]*(?:```\w*$|data:(?: *\[DONE\])?|event:.*|(?:const |let )?\w+ *=(?= *[\w.]*[[{(]))/gm;
const OPENS = /^\s*[\w.]*[[{(]/;
/** No list of tokens starts like this, so text that does is broken JSON. */
const SURELY_OPENS = /^\s*(?:[\w.]*[[{(]\s*)+(?:"[^"\n]*"|'[^'\n]*')\s*[:,]/;

interface Found {
  heading: string[];
  rows: (Literal | undefined)[][];
}

const isScalar = (literal: Literal): boolean => literal.text !== undefined;
const keysOf = ({ entries = [] }: Literal): string[] => entries.map(([key]) => key.text ?? "");
const namesTokens = (keys: string[]): boolean => keys.some((key) => roleOf(key) === "token");
const namesNumbers = (keys: string[]): boolean => keys.some((key) => isMeasure(roleOf(key)));

function byRow(records: readonly Literal[]): Found {
  const heading = [...new Set(records.flatMap(keysOf))];
  const rows = records.map(
    ({ items }, at) => items ?? heading.map((key) => fieldOf(records[at], key)),
  );
  return { heading, rows: rows.map((row) => [...row]) };
}

function byColumn(node: Literal): Found {
  const columns = childrenOf(node).map(childrenOf);
  const length = Math.max(...columns.map((column) => column.length));
  const rows = Array.from({ length }, (_, at) => columns.map((column) => column[at]));
  return { heading: keysOf(node), rows };
}

/** `name` is the key that the node stands under. */
function tableOf(node: Literal, name: string): Found | undefined {
  const children = childrenOf(node);
  const [columns, data] = [fieldOf(node, "columns")?.items, fieldOf(node, "data")?.items];
  if (columns && data) return { ...byRow(data), heading: columns.map(({ text = "" }) => text) };
  if (children.length === 0) return undefined;
  if (node.items) {
    const found = children.some(isScalar) ? undefined : byRow(children);
    return found?.heading.length === 0 && name ? { ...found, heading: ["", name] } : found;
  }
  const keys = (node.entries ?? []).map(([key]) => key);
  if (children.every(isScalar))
    return { heading: ["token", name], rows: keys.map((key, at) => [key, children[at]]) };
  const lists = { ...node, entries: node.entries?.filter(([, value]) => !isScalar(value)) ?? [] };
  if (namesTokens(keysOf(lists)) && namesNumbers(keysOf(lists))) return byColumn(lists);
  const { heading, rows } = byRow(children);
  const isByToken = children.every((child) => child.entries && childrenOf(child).every(isScalar));
  if (!isByToken || !namesNumbers(heading)) return undefined;
  return {
    heading: [namesTokens(heading) ? "" : "token", ...heading],
    rows: rows.map((row, at) => [keys[at], ...row]),
  };
}

function cellFrom(literal: Literal | undefined): Cell {
  return literal?.text === undefined
    ? EMPTY
    : cellOf(literal.text, literal.isString ? "exact" : "bare");
}

function rowFrom(literals: (Literal | undefined)[]): Row {
  const cells = literals.map(cellFrom);
  const number = literals.find((each) => each)?.line ?? 1;
  return { line: { number, text: cells.map(({ text }) => text).join(", ") }, cells };
}

/** The node itself, or else the tables within it. */
function gridsIn(node: Literal, name: string): (Grid & { name: string })[] {
  const found = tableOf(node, name);
  const rows = found?.rows.map(rowFrom) ?? [];
  if (found && 2 * rows.filter(isRowLike).length >= rows.length && rows.length > 0)
    return [{ name, format: "json", heading: found.heading, rows, notices: [] }];
  const keys = keysOf(node);
  return childrenOf(node).flatMap((child, at) => gridsIn(child, keys[at] ?? name));
}

/** `tokens = […]` and `logits = […]` are the columns of one table. */
function asOneRecord(roots: Literal[], text: string): Literal[] {
  const names = Array.from(text.matchAll(/^(\w+) *=/gm), ([, name = ""]) => name);
  if (names.length < 2 || names.length !== roots.length) return roots;
  return [
    {
      line: 1,
      entries: roots.map((root, at) => [{ line: root.line, text: names[at] ?? "" }, root]),
    },
  ];
}

function parsed(text: string): Literal[] | undefined {
  const data = text.replace(WRAPPING, "");
  if (!OPENS.test(data)) return undefined;
  try {
    return asOneRecord(parseLiterals(data), text);
  } catch (error) {
    if (SURELY_OPENS.test(data)) throw error;
    return undefined;
  }
}

/** Undefined if the text is of another kind. */
export function gridOfJson(text: string, position: number): Grid | undefined {
  const roots = parsed(text);
  const [first] = roots ?? [];
  if (!roots || !first) return undefined;
  if (fieldOf(first, "format")?.text === "tokenstep-run") throw new Error(worded("recordAsTable"));
  const ofReply = gridOfLogprobs(roots, position);
  if (ofReply) return ofReply;
  // Several values in a row are the lines of one table.
  const all = gridsIn(roots.length > 1 ? { line: 1, items: roots } : first, "");
  const named = all.filter(({ name }) => isMeasure(roleOf(name)));
  const [grid] = named.length > 0 ? named : all;
  if (!grid) throw new Error(worded("jsonNoTable"));
  return all.length > 1
    ? { ...grid, notices: [worded("oneTableOnly", { name: describe(grid.name) })] }
    : grid;
}
