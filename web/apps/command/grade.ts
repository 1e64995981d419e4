// The command `grade`.

import { readdir, readFile, stat, writeFile } from "node:fs/promises";
import { basename, join, resolve, sep } from "node:path";
import { decodeText } from "../../base/text-file.ts";
import { resultOf } from "../../base/turns.ts";
import { messageOf } from "../../engine/checks.ts";
import type { Library } from "../../sources/library.ts";
import { gradeClass } from "../../workspace/grading/class.ts";
import { type Exercise, exerciseIn, sourceOf } from "../../workspace/grading/exercise.ts";
import {
  BYTE_ORDER_MARK,
  expectedCsv,
  expectedRuns,
  gradesCsv,
  summaryOf,
} from "../../workspace/grading/report.ts";
import { checkRosterSize, readRoster, type Student } from "../../workspace/grading/roster.ts";
import { gather, gatherOne, type Upload } from "../../workspace/grading/uploads.ts";
import type { Options } from "./generate.ts";
import { loadAddOnOf, readRecord } from "./runs.ts";
import { oneLine, printable, shortened, warn } from "./terminal.ts";

/** Names the input that an error is about. */
const reading = <Result>(input: string, work: Promise<Result>): Promise<Result> =>
  work.catch((cause) => {
    throw new Error(oneLine(`${shortened(input)}: ${messageOf(cause)}`), { cause });
  });

async function readExercise(argument: string, library: Library): Promise<Exercise> {
  const record = await readRecord(argument);
  await loadAddOnOf(sourceOf(record), library);
  return exerciseIn(record, library);
}

async function readStudents(file: string): Promise<Student[]> {
  checkRosterSize((await stat(file)).size);
  return readRoster(decodeText(await readFile(file)));
}

/** `ours` are the teacher's own files, which may lie among the students'. */
async function readUploads(place: string, ours: string[]): Promise<Upload[]> {
  const found = await stat(place);
  if (!found.isDirectory())
    return gatherOne({ path: basename(place), size: found.size, bytes: () => readFile(place) });
  const uploads: Upload[] = [];
  for (const name of await readdir(place, { recursive: true })) {
    const file = join(place, name);
    // One that cannot be looked at is kept, and says why when it is read.
    const each = await stat(file).catch(() => undefined);
    if ((each && !each.isFile()) || ours.includes(resolve(file))) continue;
    const path = name.replaceAll(sep, "/");
    uploads.push({ path, size: each?.size ?? 0, bytes: () => readFile(file) });
  }
  return gather(uploads);
}

async function deliver(csv: string, { out }: Options): Promise<string> {
  if (typeof out !== "string") return printable(csv);
  await writeFile(out, `${BYTE_ORDER_MARK}${csv}\n`);
  return `Wrote ${out}.`;
}

export async function grade(
  words: string[],
  options: Options,
  library: Library,
): Promise<{ text: string; json: unknown }> {
  const [[assignment, place], { roster, out }] = [words, options];
  if (assignment === undefined || words.length > 2 || !(place || options.expected))
    throw new Error("grade takes an assignment, and a folder or zip of submissions.");
  if (typeof roster !== "string")
    throw new Error('grade needs --roster FILE: a CSV with a column headed "student".');
  const inputs = [assignment, roster, place ?? "."].map((path) => resolve(path));
  const output = typeof out === "string" ? [resolve(out)] : [];
  if (output.some((path) => inputs.includes(path)))
    throw new Error(`--out would write over ${out}. Name another file.`);
  const exercise = await reading(assignment, readExercise(assignment, library));
  const students = await reading(roster, readStudents(roster));
  if (options.expected || !place) {
    const all = await expectedRuns(exercise, students, resultOf);
    return { text: await deliver(expectedCsv(all), options), json: all };
  }
  const uploads = await reading(place, readUploads(place, [...inputs, ...output]));
  const report = await gradeClass(exercise, students, uploads, library, resultOf);
  for (const { student, notes } of report.grades)
    if (notes.length > 0) warn(`${student}: ${notes.join(" ")}`);
  for (const { file, reason } of report.unmatched) warn(`${file} matches nobody. ${reason}`);
  warn(`${summaryOf(report)}.`);
  return { text: await deliver(gradesCsv(report), options), json: report };
}
