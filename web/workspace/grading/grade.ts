// One student's row, from all that the class handed in.

import { memoFor } from "../../base/memo.ts";
import { describe } from "../../engine/checks.ts";
import { foldedName } from "../homework/student.ts";
import { type Judgement, VERDICTS } from "./judge.ts";
import { byAge } from "./names.ts";
import type { Student } from "./roster.ts";

/** Shorter answers are often alike by chance. */
const SHORTEST_TELLING_ANSWERS = 40;
const MOST_LISTED = 3;

export interface Grade extends Judgement {
  student: string;
  answers: string[];
  /** Empty if there is none. */
  file: string;
  /** The files with their name, inside or out, that did not count. */
  otherFiles: string[];
  /** What a teacher should look into, whatever the verdict. */
  notes: string[];
}

export interface Submission extends Judgement {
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

export const inQuotes = (students: Student[]): string =>
  listed(students.map(({ name }) => describe(name)));

const answered = ({ answers }: Submission): number => answers.filter((each) => each.trim()).length;
const wordingOf = memoFor(({ answers }: Submission) => foldedName(answers.join(" ")));

/** One that the student sent comes before one in their name. */
const byMerit = (a: Submission, b: Submission): number =>
  Number(!!a.sender) - Number(!!b.sender) ||
  VERDICTS.indexOf(b.verdict) - VERDICTS.indexOf(a.verdict) ||
  answered(b) - answered(a) ||
  byAge(b.file, a.file);

function likenessesOf(own: Submission, all: readonly Submission[]): string[] {
  const note = (what: string, isAlike: (other: Submission) => boolean): string[] => {
    const others = all.filter((each) => each.student !== own.student && isAlike(each));
    const students = [...new Set(others.map(({ student }) => student))];
    return students.length > 0 ? [`The same ${what} as ${inQuotes(students)}.`] : [];
  };
  const isTelling = wordingOf(own).length >= SHORTEST_TELLING_ANSWERS;
  return [
    ...note("seed and text", ({ seed, text }) => !!seed && seed === own.seed && text === own.text),
    ...note("answers", (each) => isTelling && wordingOf(each) === wordingOf(own)),
  ];
}

export function gradeOf(student: Student, all: readonly Submission[]): Grade {
  const [best, ...others] = all.filter((each) => each.student === student).sort(byMerit);
  const lent = all.filter(({ sender }) => sender === student);
  const ofLent = lent.map(
    (each) => `${each.file} has their name, but names ${describe(each.student.name)} inside.`,
  );
  const row = { student: student.name, otherFiles: [...others, ...lent].map(({ file }) => file) };
  if (!best) {
    const nothing = { seed: "", text: "", answers: [], file: "" };
    return { ...row, verdict: "missing", reason: "No file is theirs.", ...nothing, notes: ofLent };
  }
  const inShort = (each: Submission): string => {
    const answers = wordingOf(each) === wordingOf(best) ? "" : ", other answers";
    const from = each.sender ? `, from ${describe(each.sender.name)}` : "";
    return `${each.file} (${each.verdict}${answers}${from})`;
  };
  const { sender, student: _, ...counted } = best;
  const notes = [
    ...best.notes,
    ...(sender ? [`The file has the name of ${describe(sender.name)}.`] : []),
    ...(others.length > 0 ? [`Duplicate, not counted: ${others.map(inShort).join(", ")}.`] : []),
    ...likenessesOf(best, all),
    ...ofLent,
  ];
  return { ...row, ...counted, notes };
}
