// Finds the student whom a name, or a file's path, stands for.

import { foldedName } from "../homework/student.ts";
import type { Student } from "./roster.ts";

const MOST_WORDS = 8;
const EXTENSION = /\.[a-z]+$/i;
// Ada Lovelace_123_assignsubmission_file_/run.json, or the same without the folder.
const MOODLE = /([^/]+)_\d+_+assignsubmission_[a-z]+_?\/?(.*)/s;
// lovelaceada_LATE_123_456_run.json: the sortable name, the user's id and the file's.
const CANVAS = /(?:^|\/)([^/_]+)_(LATE_)?(\d+)_(?:\d+_|(?=(?:link|text)\.html$))(.*)/s;

export const isLate = (path: string): boolean => CANVAS.exec(path)?.[2] !== undefined;

const wordsOf = (name: string): string[] =>
  foldedName(name)
    .normalize("NFD")
    .replace(/[\u0300-\u036F]/g, "")
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

/** The family name may come first or last. */
const rotationsOf = (words: string[]): string[] =>
  words.slice(0, MOST_WORDS).map((_, i) => [...words.slice(i), ...words.slice(0, i)].join(""));

/** A second download, or a second upload, has a higher number in its name. */
export const byAge = (a: string, b: string): number =>
  a.replace(EXTENSION, "").localeCompare(b.replace(EXTENSION, ""), "en", { numeric: true });

/** Without what a second download adds. */
const stemOf = (path: string): string => path.replace(EXTENSION, "").replace(/ ?\(\d+\)$/, "");

/** As a nickname with the family name does. An address's domain is nobody's own. */
export const resembles = (name: string, student: Student): boolean =>
  [student.name, ...student.otherNames]
    .flatMap((each) => wordsOf(each.replace(/@.*/, "")))
    .some((word) => word.length > 1 && wordsOf(name).includes(word));

/** Each lookup gives every student who fits, so more than one is a doubt. */
export class Names {
  readonly #exact = new Map<string, Student[]>();
  readonly #other = new Map<string, Student[]>();
  readonly #loose = new Map<string, Student[]>();
  readonly #words = new Map<Student, string[][]>();

  constructor(students: readonly Student[]) {
    for (const student of students) {
      const list = (index: Map<string, Student[]>, keys: string[]): void => {
        for (const key of new Set(keys)) index.set(key, [...(index.get(key) ?? []), student]);
      };
      const { name, otherNames } = student;
      const words = [name, ...otherNames].map(wordsOf);
      this.#words.set(student, words);
      list(this.#exact, [foldedName(name)]);
      list(this.#other, otherNames.map(foldedName));
      list(this.#loose, words.flatMap(rotationsOf));
    }
  }

  ofName(name: string): Student[] {
    const folded = foldedName(name);
    const loose = wordsOf(name).join("");
    return this.#exact.get(folded) ?? this.#other.get(folded) ?? this.#loose.get(loose) ?? [];
  }

  /** Also with a middle name left out or put in. */
  ofTypedName(name: string): Student[] {
    const [found, typed] = [this.ofName(name), wordsOf(name)];
    if (found.length > 0) return found;
    const isPart = (part: string[], whole: string[]): boolean =>
      part.length > 1 && part.every((word) => whole.includes(word));
    const fits = (words: string[]): boolean => isPart(typed, words) || isPart(words, typed);
    return [...this.#words].flatMap(([student, names]) => (names.some(fits) ? student : []));
  }

  ofPath(path: string): Student[] {
    const [moodle, canvas] = [MOODLE.exec(path), CANVAS.exec(path)];
    // A platform's own numbers must not pass for a student's id.
    const own = stemOf(moodle?.[2] ?? canvas?.[4] ?? path);
    const ofPlatform = moodle ? [moodle[1]] : [canvas?.[1], canvas?.[3]];
    const parts = [...ofPlatform, ...own.split("/").reverse()];
    const found = [
      ...parts.map((part) => this.ofName(part ?? "")),
      this.#within(`${ofPlatform[0] ?? ""} ${own}`),
    ].filter((students) => students.length > 0);
    // A later part can only choose among those whom the first fits.
    const [first = []] = found;
    return found.find(([one, other]) => !other && first.includes(one as Student)) ?? first;
  }

  /** By the longest stretch of words that is a name, so that Ann Lee is not Ann. */
  #within(text: string): Student[] {
    const words = wordsOf(text);
    for (let length = Math.min(words.length, MOST_WORDS); length > 0; length--) {
      const found = words
        .slice(length - 1)
        .flatMap((_, i) => this.#loose.get(words.slice(i, i + length).join("")) ?? []);
      if (found.length > 0) return [...new Set(found)];
    }
    return [];
  }
}
