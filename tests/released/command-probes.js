// What is asked of a released command, and of today's.

import { execFileSync } from "node:child_process";
import { inProject } from "../support/files.js";

export const run = (program, ...words) =>
  execFileSync(program, words, { cwd: inProject(""), encoding: "utf8", stdio: "pipe" });

/** Records that need a model of `make model`: its name, and the words after `generate`. */
export const COMMAND_RECORDS = {
  "gpt2-live": ["gpt2", "We went to the coast on holiday,", "--count=12", "--temperature=1"],
  "smollm2-chat": ["smollm2-135m-instruct", "Name a fruit.", "--chat", "--count=12", "--stop=."],
};

/** The SHA-256 of each file that `make model` writes, by its name. */
export function modelFiles(python, checkout) {
  const code = `import json, sys
sys.path.insert(0, sys.argv[1] + "/models")
from get_model import RELEASES
print(json.dumps({name: each.sha256 for name, each in RELEASES.items()}))`;
  return JSON.parse(run(python, "-B", "-c", code, checkout));
}

/** The CSV's headings, and each student's grade but for its wording. */
export function gradesOf(command, folder) {
  const words = [command, "grade", `${folder}/assignment.json`, `${folder}/handed-in`];
  const grade = (...more) =>
    run(process.execPath, ...words, "--roster", `${folder}/roster.csv`, ...more);
  return {
    headings: grade().split("\n")[0],
    grades: JSON.parse(grade("--json")).grades.map(
      ({ student, verdict, seed, text, answers, file }) => ({
        ...{ student, verdict, seed, text, answers, file },
      }),
    ),
  };
}
