// Grades a class: gives each file to a student, and each student a row.

import { describe, messageOf } from "../../engine/checks.ts";
import type { Library } from "../../sources/library.ts";
import type { Steps } from "../jobs.ts";
import { isMeantAsRecord, parseRecord, type RunRecord } from "../records/format.ts";
import { isLink, recordTextFrom } from "../records/link.ts";
import type { Exercise } from "./exercise.ts";
import { type Grade, gradeOf, inQuotes, type Submission } from "./grade.ts";
import { Judge, type Judgement } from "./judge.ts";
import { isLate, Names, resembles } from "./names.ts";
import type { Student } from "./roster.ts";
import { textOfUpload, type Upload } from "./uploads.ts";

export interface Report {
  questions: readonly string[];
  grades: Grade[];
  /** The files that belong to nobody on the roster. */
  unmatched: { file: string; reason: string }[];
}

/** Makes the steps, at once or in slices. */
export type Drive = <Result>(steps: Steps<Result>) => Promise<Result> | Result;

async function readRecord(upload: Upload): Promise<RunRecord | Error> {
  try {
    const text = await textOfUpload(upload);
    if (text.trim() === "") return new Error("The file is empty.");
    if (!isMeantAsRecord(text) && !isLink(text))
      return new Error(
        "The file is not a run record. Ask for the .json file that the widget saves.",
      );
    return parseRecord(recordTextFrom(text));
  } catch (error) {
    return new Error(messageOf(error));
  }
}

const unreadable = (error: unknown): Judgement => ({
  verdict: "unreadable",
  reason: messageOf(error),
  seed: "",
  text: "",
});

function whyUnmatched(typed: string, fitting: Student[]): string {
  if (fitting.length > 0) return `It could be that of any of ${inQuotes(fitting)}.`;
  const inside = typed
    ? `It names ${describe(typed)}, who is not on the roster`
    : "It names nobody";
  return `${inside}, and the file's own name fits no student.`;
}

function notesOn(file: string, record: RunRecord | undefined, { questions }: Exercise): string[] {
  const asked = record?.assignment?.questions;
  const isOther = asked && questions.length > 0 && asked.join("\n") !== questions.join("\n");
  const blank = questions.flatMap((_, i) => (record?.answers?.[i]?.trim() ? [] : i + 1));
  return [
    ...(record && blank.length > 0 ? [`No answer to ${blank.join(", ")}.`] : []),
    ...(isLate(file) ? ["Canvas marks it late."] : []),
    ...(isOther ? ["It answers other questions than the assignment's."] : []),
  ];
}

export async function gradeClass(
  exercise: Exercise,
  students: readonly Student[],
  uploads: readonly Upload[],
  library: Library,
  drive: Drive,
): Promise<Report> {
  const [names, judge] = [new Names(students), new Judge(exercise, students, library)];
  const submissions: Submission[] = [];
  const unmatched: Report["unmatched"] = [];

  function* judged(read: RunRecord | Error, student: Student, isNamed: boolean): Steps<Judgement> {
    try {
      return read instanceof Error
        ? unreadable(read)
        : yield* judge.judge(read, { student, isNamed });
    } catch (error) {
      return unreadable(error);
    }
  }

  for (const upload of uploads) {
    const [file, read] = [upload.path, await readRecord(upload)];
    const record = read instanceof Error ? undefined : read;
    const typed = record?.student ?? "";
    const [named, ofFile] = [names.ofTypedName(typed), names.ofPath(file)];
    const ofBoth = named.filter((each) => ofFile.includes(each));
    const [student] = [named, ofBoth, ofFile].find(({ length }) => length === 1) ?? [];
    if (!student) {
      const reason = whyUnmatched(typed, [...new Set([...named, ...ofFile])]);
      unmatched.push({ file, reason: record ? reason : `${reason} ${messageOf(read)}` });
      continue;
    }
    const isNickname = named.length === 0 && resembles(typed, student);
    const isOdd = typed !== "" && !names.ofName(typed).includes(student);
    submissions.push({
      ...(await drive(judged(read, student, isNickname || named.includes(student)))),
      file,
      answers: record?.answers ?? [],
      student,
      sender: ofFile.length === 1 && ofFile[0] !== student ? ofFile[0] : undefined,
      notes: [
        ...(isOdd ? [`The name in it is ${describe(typed)}.`] : []),
        ...notesOn(file, record, exercise),
      ],
    });
  }
  const grades = students.map((student) => gradeOf(student, submissions));
  return { questions: exercise.questions, grades, unmatched };
}
