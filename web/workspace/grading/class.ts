// Grades a class: gives each file to a student, and each student a row.

import { describe, messageOf } from "../../engine/checks.ts";
import type { Library } from "../../sources/library.ts";
import type { Steps } from "../jobs.ts";
import { isMeantAsRecord, parseRecord, type RunRecord } from "../records/format.ts";
import { isLink, recordTextFrom } from "../records/link.ts";
import type { Exercise } from "./exercise.ts";
import { Judge, type Judgement, VERDICTS } from "./judge.ts";
import { isLate, Names } from "./names.ts";
import type { Student } from "./roster.ts";
import { textOfUpload, type Upload } from "./uploads.ts";

const MOST_LISTED = 3;

export interface Grade extends Judgement {
  student: string;
  answers: string[];
  /** Empty if there is none. */
  file: string;
  /** What a teacher should look into, whatever the verdict. */
  notes: string[];
}

export interface Report {
  questions: readonly string[];
  grades: Grade[];
  /** The files that belong to nobody on the roster. */
  unmatched: { file: string; reason: string }[];
}

/** Makes the steps, at once or in slices. */
export type Drive = <Result>(steps: Steps<Result>) => Promise<Result> | Result;

interface Submission extends Judgement {
  file: string;
  answers: string[];
  student: Student;
  /** Another student, whose name the file has. */
  sender: Student | undefined;
  notes: string[];
}

function listed(names: string[]): string {
  const more = names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : "";
  return names.slice(0, MOST_LISTED).join(", ") + more;
}

const inQuotes = (students: Student[]): string =>
  listed(students.map(({ name }) => describe(name)));

async function readRecord(upload: Upload): Promise<RunRecord | Error> {
  try {
    const text = await textOfUpload(upload);
    if (text.trim() === "") return new Error("The file is empty.");
    if (!isMeantAsRecord(text) && !isLink(text)) return new Error("The file is not a run record.");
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

function whyUnmatched(typed: string | undefined, fitting: Student[]): string {
  if (fitting.length > 0) return `It could be that of any of ${inQuotes(fitting)}.`;
  const inside = typed
    ? `It names ${describe(typed)}, who is not on the roster`
    : "It names nobody";
  return `${inside}, and the file's own name fits no student.`;
}

function notesOn(file: string, record: RunRecord | undefined, { questions }: Exercise): string[] {
  const asked = record?.assignment?.questions;
  const isOther = asked && questions.length > 0 && asked.join("\n") !== questions.join("\n");
  return [
    ...(isLate(file) ? ["Canvas marks it late."] : []),
    ...(isOther ? ["It answers other questions than the assignment's."] : []),
  ];
}

/** One that the student sent in comes before one in their name, and then the best verdict. */
const byMerit = (a: Submission, b: Submission): number =>
  Number(!!a.sender) - Number(!!b.sender) ||
  VERDICTS.indexOf(b.verdict) - VERDICTS.indexOf(a.verdict);

function gradeOf(student: Student, all: readonly Submission[]): Grade {
  const [best, ...others] = all.filter((each) => each.student === student).sort(byMerit);
  const lent = all
    .filter(({ sender }) => sender === student)
    .map((each) => `${each.file} has their name, but names ${describe(each.student.name)} inside.`);
  if (!best) {
    const reason = lent.join(" ") || "No file is theirs.";
    const nothing = { seed: "", text: "", answers: [], file: "", notes: [] };
    return { student: student.name, verdict: "missing", reason, ...nothing };
  }
  const { verdict, reason, seed, text, answers, file, sender } = best;
  const twins = all
    .filter((each) => seed && each.student !== student && each.seed === seed && each.text === text)
    .map((each) => each.student);
  const duplicates = others.map((each) => `${each.file} (${each.verdict})`);
  const notes = [
    ...best.notes,
    sender && `The file has the name of ${describe(sender.name)}.`,
    others.length > 0 && `Duplicate, not counted: ${duplicates.join(", ")}.`,
    twins.length > 0 && `The same seed and text as ${inQuotes([...new Set(twins)])}.`,
    ...lent,
  ].filter((note) => typeof note === "string");
  return { student: student.name, verdict, reason, seed, text, answers, file, notes };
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
    const [named, ofFile] = [names.ofName(record?.student ?? ""), names.ofPath(file)];
    const ofBoth = named.filter((each) => ofFile.includes(each));
    const [student] = [named, ofBoth, ofFile].find(({ length }) => length === 1) ?? [];
    if (!student) {
      const reason = whyUnmatched(record?.student, [...new Set([...named, ...ofFile])]);
      unmatched.push({ file, reason: record ? reason : `${reason} ${messageOf(read)}` });
      continue;
    }
    submissions.push({
      ...(await drive(judged(read, student, named.includes(student)))),
      file,
      answers: record?.answers ?? [],
      student,
      sender: ofFile.length === 1 && ofFile[0] !== student ? ofFile[0] : undefined,
      notes: notesOn(file, record, exercise),
    });
  }
  const grades = students.map((student) => gradeOf(student, submissions));
  return { questions: exercise.questions, grades, unmatched };
}
