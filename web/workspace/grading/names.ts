// Finds the student whom a name, or a file's path, stands for.

import { foldedName } from "../homework/student.ts";
import type { Student } from "./roster.ts";

const MOST_WORDS = 8;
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

/** Without what a second download adds. */
const stemOf = (path: string): string => path.replace(/( ?\(\d+\))?\.[a-z]+$/i, "");

/** Each lookup gives every student who fits, so more than one is a doubt. */
export class Names {
  readonly #exact = new Map<string, Student[]>();
  readonly #other = new Map<string, Student[]>();
  readonly #loose = new Map<string, Student[]>();

  constructor(students: readonly Student[]) {
    for (const student of students) {
      const list = (index: Map<string, Student[]>, keys: string[]): void => {
        for (const key of new Set(keys)) index.set(key, [...(index.get(key) ?? []), student]);
      };
      const { name, otherNames } = student;
      list(this.#exact, [foldedName(name)]);
      list(this.#other, otherNames.map(foldedName));
      list(this.#loose, [name, ...otherNames].map(wordsOf).flatMap(rotationsOf));
    }
  }

  ofName(name: string): Student[] {
    const folded = foldedName(name);
    const loose = wordsOf(name).join("");
    return this.#exact.get(folded) ?? this.#other.get(folded) ?? this.#loose.get(loose) ?? [];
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
