// The class list, as a spreadsheet saves it.

import Papa from "papaparse";
import { checkSeed, describe, messageOf } from "../../engine/checks.ts";
import { unwrapped, withoutTextMark } from "../../sources/spelling.ts";
import { foldedName, seedOf } from "../homework/student.ts";

const LARGEST_ROSTER = 2 ** 22;
const MOST_STUDENTS = 5000;
/** The last splits nothing, for a lone column of names such as `Lovelace, Ada`. */
const DELIMITERS = [",", ";", "\t", "|", "\0"];
const OTHER_NAME = /\b(id|name|number|e ?mail|login|username)\b/;
const NOT_THEIRS = /\b(middle|group|section|course|class)\b/;
const PARTS_OF_NAME = [/^(first|given|fore) ?names?$/, /^(last|family|sur) ?name$/];
/** Rules, sums, and the rows of a Canvas gradebook that are nobody. */
const NO_STUDENT = /^([-=:`_ ]*|(grand )?total:?|points possible|student, test)$/;

export interface Student {
  name: string;
  /** Their full name, ids, logins and addresses, from the roster's other columns. */
  otherNames: string[];
  seed: string;
  /** False if it comes from the name. */
  isSeedGiven: boolean;
}

const cleaned = (cell: string): string =>
  withoutTextMark(
    unwrapped(
      cell
        .replace(/[\u200B\uFEFF]/g, "")
        .replace(/\s+/g, " ")
        .trim(),
    ),
  ).trim();

const headingOf = (cell: string): string =>
  foldedName(cell.replace(/(?<=[a-z])(?=[A-Z][a-z]|ID)/g, " "))
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();

interface Sheet {
  rows: string[][];
  /** The index of the row of headings, and of the students' column. */
  top: number;
  column: number;
  /** The row where a quote opens and never closes. */
  broken: number | undefined;
}

function sheetsOf(text: string, heading: RegExp): Sheet[] {
  return DELIMITERS.flatMap((delimiter) => {
    // Papa Parse sees a quote only at the very start of a cell.
    const tight = text.replace(new RegExp(`(^|[\n${delimiter}]) +"`, "g"), '$1"');
    const { data, errors } = Papa.parse<string[]>(tight, { delimiter, newline: "\n" });
    const rows = data.map((row) => row.map(cleaned));
    const isHeading = (cell: string): boolean =>
      !/[,;|\t]/.test(cell) && heading.test(headingOf(cell));
    const top = rows.findIndex((row) => row.some(isHeading));
    const column = rows[top]?.findIndex(isHeading) ?? -1;
    return top < 0 ? [] : { rows, top, column, broken: errors[0]?.row };
  });
}

function findSheet(text: string): Sheet {
  const widthOf = ({ rows, top }: Sheet): number => rows[top]?.length ?? 0;
  for (const heading of [/^student$/, /^student (name|id|number)$/, /^students$/]) {
    const sheets = sheetsOf(text, heading);
    const widest = Math.max(...sheets.map(widthOf));
    const sheet = sheets.findLast((each) => widthOf(each) === widest);
    if (sheet) return sheet;
  }
  throw new Error('No column is headed "student". Put that word above the names or ids.');
}

function readSeed(cell: string): string {
  const text = cell.normalize("NFKC");
  const [, first, rest = "", power] = /^(\d)(?:[.,](\d+))?e\+?(\d+)$/i.exec(text) ?? [];
  if (first && rest.length === Number(power)) return String(checkSeed(first + rest));
  if (first) {
    throw new Error(
      `the seed ${describe(cell)} has been rounded by a spreadsheet. Format its column as text, and type it again.`,
    );
  }
  if (/^\d{1,3}[.,]000$/.test(text))
    throw new Error(`the seed ${describe(cell)} can be read in two ways. Write its digits alone.`);
  const isGrouped = /^[1-9]\d{0,2}([,.'’ ])\d{3}(\1\d{3})*$/.test(text);
  const digits = isGrouped ? text.replace(/\D/g, "") : text.replace(/^\+|[.,]0+$/g, "");
  return String(checkSeed(digits));
}

export function checkRosterSize(bytes: number): void {
  if (bytes > LARGEST_ROSTER) throw new Error("A roster is at most 4 MB.");
}

/** Throws an Error that names the row and the cause. */
export function readRoster(text: string): Student[] {
  if (text.includes("\0")) throw new Error("It is not text. Save the spreadsheet as CSV.");
  const { rows, top, column, broken } = findSheet(text.replace(/\r\n?/g, "\n"));
  if (broken !== undefined) throw new Error(`Row ${broken + 1}: a quotation mark is not closed.`);
  const headings = (rows[top] ?? []).map(headingOf);
  const seedColumn = headings.findIndex((each) => /^(random )?seeds?$/.test(each));
  for (const index of [column, seedColumn].filter((each) => each >= 0)) {
    if (headings.lastIndexOf(headings[index] ?? "") !== index)
      throw new Error(`Two columns are headed ${describe(headings[index])}. Rename one.`);
  }
  const partColumns = PARTS_OF_NAME.map((part) => headings.findIndex((each) => part.test(each)));
  const isOtherName = (each: string, index: number): boolean =>
    ![column, ...partColumns].includes(index) && OTHER_NAME.test(each) && !NOT_THEIRS.test(each);
  const rowOfName = new Map<string, number>();

  function readRow(row: string[], number: number): Student | [] {
    const [name = "", seed = ""] = [row[column], row[seedColumn]];
    const folded = foldedName(name);
    if (folded === "" && /\d/.test(seed))
      throw new Error(`the seed ${describe(seed)} has no student.`);
    if (NO_STUDENT.test(folded) || headingOf(name) === headings[column]) return [];
    if (row.slice(headings.length).some(Boolean))
      throw new Error("it has more cells than headings. Put a name with a comma in quotes.");
    if (rowOfName.has(folded))
      throw new Error(`${describe(name)} is also in row ${rowOfName.get(folded)}. Use ids.`);
    rowOfName.set(folded, number);
    const otherNames = row.filter((cell, i) => cell && isOtherName(headings[i] ?? "", i));
    const parts = partColumns.map((index) => row[index]);
    if (parts.every(Boolean)) otherNames.push(parts.join(" "));
    return { name, otherNames, seed: seed ? readSeed(seed) : seedOf(name), isSeedGiven: !!seed };
  }

  const students = rows.slice(top + 1).flatMap((row, index) => {
    const number = top + index + 2;
    try {
      return readRow(row, number);
    } catch (cause) {
      throw new Error(`Row ${number}: ${messageOf(cause)}`, { cause });
    }
  });
  if (students.length === 0) throw new Error("It lists no students.");
  if (students.length > MOST_STUDENTS)
    throw new Error(`A roster lists at most ${MOST_STUDENTS} students; got ${students.length}.`);
  return students;
}
