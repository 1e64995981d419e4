// The command `grade`.

import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { resultOf } from "../../base/turns.ts";
import { gradeClass } from "../../grading/class.ts";
import { type Exercise, exerciseIn, sourceSpecOf } from "../../grading/exercise.ts";
import { csvFile, expectedCsv, expectedRuns, gradesCsv, summaryOf } from "../../grading/report.ts";
import { readRosterFile } from "../../grading/roster.ts";
import { gather, gatherOne, type Upload } from "../../grading/uploads.ts";
import type { SourceLibrary } from "../../sources/library.ts";
import { errorOf, failure, message, messageOf } from "../../strings/message.ts";
import { type Command, listIn, type Options } from "./command.ts";
import { filesUnder, identityOf, statsOf } from "./files.ts";
import { readRecord } from "./runs.ts";
import { SourceFinder } from "./sources.ts";
import { log, oneLine, printable, shortened, warn } from "./terminal.ts";

/** Names the input that an error is about. */
const reading = <Result>(input: string, work: Promise<Result>): Promise<Result> =>
  work.catch((cause) => {
    throw failure("ofFile", { file: shortened(input), reason: messageOf(cause) });
  });

/** Only the assignment is ever counted or trained, and no submission. */
async function readExercise(
  argument: string,
  library: SourceLibrary,
  options: Options,
): Promise<Exercise> {
  const record = await readRecord({ name: argument });
  const [spec, finder] = [sourceSpecOf(record), new SourceFinder(library, options)];
  await finder.prepare(record, [spec]);
  const lack = finder.lackOf(library.resolve(spec));
  if (lack) throw errorOf(lack);
  return exerciseIn(record, library);
}

async function uploadOf(file: string): Promise<Upload> {
  return { path: basename(file), size: (await stat(file)).size, bytes: () => readFile(file) };
}

/** `ours` are the teacher's own files, which may lie among the students'. */
async function readUploads(place: string, ours: string[]): Promise<Upload[]> {
  if (!(await stat(place)).isDirectory()) return gatherOne(await uploadOf(place));
  const own = (await Promise.all(ours.map(statsOf))).map((each) => each && identityOf(each));
  const uploads = (await filesUnder(place))
    .filter(({ stats }) => !stats || !own.includes(identityOf(stats)))
    .map(({ name, path, stats }) => ({
      path: name,
      size: Number(stats?.size ?? 0),
      bytes: () => readFile(path),
    }));
  return gather(uploads);
}

export const grade: Command = async ({ words, options, library, write }) => {
  const [[assignment, place], { roster, out }] = [words, options];
  if (assignment === undefined || words.length > 2 || !(place || options.expected))
    throw failure("gradeUsage");
  if (typeof roster !== "string") throw failure("rosterNeeded");
  const deliver = async (csv: string): Promise<string> => {
    if (!write) return printable(csv);
    await write(csvFile(csv));
    return oneLine(`Wrote ${out}.`);
  };
  const exercise = await reading(assignment, readExercise(assignment, library, options));
  const students = await reading(roster, uploadOf(roster).then(readRosterFile));
  if (options.expected || !place) {
    const all = await expectedRuns(exercise, students, resultOf);
    return { text: await deliver(expectedCsv(all)), json: all };
  }
  const ours = [assignment, roster, ...[options.corpus, options.model].flatMap(listIn)];
  const uploads = await reading(place, readUploads(place, ours));
  const report = await gradeClass(exercise, students, uploads, library, resultOf);
  for (const { student, notes } of report.grades)
    if (notes.length > 0) log(`${student}: ${notes.join(" ")}`);
  for (const { file, reason } of report.unmatched) warn(message("matchesNobody", { file, reason }));
  const unmatched = report.unmatched.map(({ file, reason }) => ({ file, reason: reason.text }));
  log(`${summaryOf(report)}.`);
  const json = { questions: report.questions, grades: report.grades, unmatched };
  return { text: await deliver(gradesCsv(report)), json };
};
