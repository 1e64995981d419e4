// Which assignment is open, and what the history holds around it.

import { digestOf } from "../../base/digest.ts";
import { memoFor } from "../../base/memo.ts";
import type { Timeline } from "../history.ts";
import type { Assignment } from "../records/format.ts";
import { writeJson } from "../records/json.ts";
import type { Homework, Work } from "../work.ts";

/** The same in every file, link and tab that holds the assignment. */
export const digestOfAssignment = memoFor((assignment: Assignment) =>
  digestOf(writeJson(assignment)),
);

/** Also true if neither is open. */
export const isSameAssignment = (a: Homework | undefined, b: Homework | undefined): boolean =>
  a === b || (!!a && !!b && digestOfAssignment(a.assignment) === digestOfAssignment(b.assignment));

/** The present work, or with an assignment open, the last that had none. */
export function workBeforeHomework({ states, at }: Timeline<Work>): Work | undefined {
  let index = at;
  while (states[index]?.homework) index--;
  return states[index];
}
