// Grades and expected runs as CSV, in which a student's text can only be text.

import Papa from "papaparse";
import { NOT_PLAIN_TEXT } from "../sources/spelling.ts";
import type { Task } from "../workspace/homework/task.ts";
import type { Steps } from "../workspace/jobs.ts";
import { MOST_QUESTIONS } from "../workspace/records/format.ts";
import { type Run, textOf } from "../workspace/run.ts";
import { Stepper } from "../workspace/stepper.ts";
import type { Report, RunSteps } from "./class.ts";
import { runsFor } from "./exercise.ts";
import type { Grade } from "./grade.ts";
import { VERDICTS } from "./judge.ts";
import type { Student } from "./roster.ts";

/** The byte-order mark tells Excel that the file is UTF-8. */
export const csvFile = (csv: string): string => `\uFEFF${csv}\n`;

type Expected = Pick<Grade, "student" | "seed" | "text">;

const asText = (cell: string): string =>
  NOT_PLAIN_TEXT.test(cell.normalize("NFKC").trim()) ? `'${cell}` : cell;

/** An id or a seed that a spreadsheet keeps whole stays a number, to match the gradebook's. */
const asKey = (cell: string): string => (/^(0|[1-9]\d{0,14})$/.test(cell) ? cell : asText(cell));

const toCsv = (fields: string[], data: string[][]): string =>
  Papa.unparse({ fields, data }, { newline: "\n", quotes: (cell) => /[;\t]/.test(cell) });

export function gradesCsv({ questions, grades }: Report): string {
  const most = Math.max(questions.length, ...grades.map(({ answers }) => answers.length));
  const indices = [...Array(Math.min(most, MOST_QUESTIONS)).keys()];
  const answerFields = indices.map((i) => `answer_${i + 1}`);
  return toCsv(
    ["student", "verdict", "reason", "seed", "text", ...answerFields, "file", "notes"],
    grades.map(({ student, verdict, reason, seed, text, answers, file, notes }) => [
      asKey(student),
      verdict,
      asText(reason),
      asKey(seed),
      ...[text, ...indices.map((i) => answers[i] ?? ""), file, notes.join(" ")].map(asText),
    ]),
  );
}

export const summaryOf = ({ grades }: Report): string =>
  VERDICTS.toReversed()
    .map((verdict) => [grades.filter((each) => each.verdict === verdict).length, verdict])
    .flatMap(([count, verdict]) => (count ? `${count} ${verdict}` : []))
    .join(", ");

/** More would gain little, and hold back the count of those that are done. */
const RUNS_AT_ONCE = 16;

export async function expectedRuns(
  task: Task,
  students: readonly Student[],
  runSteps: RunSteps,
): Promise<Expected[]> {
  const [stepper, all] = [new Stepper(), [] as Expected[]];
  let batch: Run[] = [];
  function* textFor(index: number): Steps<string> {
    if (batch.length === 0) {
      const seeds = students.slice(index, index + RUNS_AT_ONCE).map(({ seed }) => seed);
      batch = yield* runsFor(task, seeds, stepper);
    }
    return textOf(batch.shift() as Run);
  }
  for (const [index, { name, seed }] of students.entries())
    all.push({ student: name, seed, text: await runSteps(textFor(index)) });
  return all;
}

export const expectedCsv = (all: readonly Expected[]): string =>
  toCsv(
    ["student", "seed", "text"],
    all.map(({ student, seed, text }) => [asKey(student), asKey(seed), asText(text)]),
  );
