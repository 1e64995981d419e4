// What the command writes, to files and to a terminal.

import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { expectRefusal, writeFiles } from "../support/command.js";
import { inProject, PYTHON, scratchFolder } from "../support/files.js";
import { assignmentWith, recordFor, submissionOf } from "../support/homework.js";

const cwd = scratchFolder();
const at = (path) => join(cwd, path);
const read = (path) => fs.readFileSync(at(path), "latin1");
const run = (...words) => spawnSync(words[0], words.slice(1), { cwd, encoding: "utf8" });
const TOKENSTEP = [process.execPath, at("cli.mjs")];
const tokenstep = (...words) => run(...TOKENSTEP, ...words);
const GENERATE = ["generate", "One", "--count=3"];
const GRADE = ["grade", "task.json", "in", "--roster=roster.csv"];

for (const name of ["cli.mjs", "tokenstep.mjs"]) fs.cpSync(inProject(`dist/${name}`), at(name));
fs.cpSync(inProject("dist/stories-draft.gguf"), at("own.gguf"));
writeFiles(cwd, {
  "task.json": recordFor(42),
  "roster.csv": "student\nab1",
  "in/deep/ab1.json": submissionOf("ab1", { answers: ["\u001b[2J"] }),
  "outside.json": recordFor(1),
  "assignment.json": assignmentWith([]),
  "annotated.json": recordFor(1, { remark: "Mine." }),
  "newer.json": recordFor(1, { version: 3 }),
  "notes.txt": "Notes.",
});
fs.symlinkSync("own.gguf", at("soft.gguf"));
fs.symlinkSync("in/deep", at("shortcut"));
fs.symlinkSync("../outside.json", at("in/linked.json"));
fs.linkSync(at("roster.csv"), at("hard.csv"));

test.each([
  [[...GENERATE, "--model=own.gguf", "--record"], "soft.gguf"],
  [[...GENERATE, `--draft=${pathToFileURL(at("soft.gguf"))}`, "--record"], "in/../own.gguf"],
  [[...GENERATE, "--record"], "tokenstep.mjs"],
  [[...GRADE, "--model=own.gguf", "--out"], "own.gguf"],
  [[...GRADE, "--out"], "./task.json"],
  [[...GRADE, "--expected", "--out"], "hard.csv"],
  [[...GRADE, "--out"], "shortcut/ab1.json"],
  [[...GRADE, "--out"], "outside.json"],
])("even --force writes over no input: %#, %s", (words, path) => {
  const before = read(path);
  expectRefusal(tokenstep(...words, path, "--force"), "write over");
  expect(read(path)).toBe(before);
});

test.each([
  ...["assignment.json", "in/deep/ab1.json", "annotated.json", "newer.json", "own.gguf"].map(
    (path) => [[...GENERATE, "--record"], path],
  ),
  [[...GRADE, "--out"], "notes.txt"],
])("only --force replaces what is no plain record: %#, %s", (words, path) => {
  const before = read(path);
  expectRefusal(tokenstep(...words, path), "--force");
  expect(read(path)).toBe(before);
});

test("a file is replaced through its link, and keeps its mode", () => {
  fs.writeFileSync(at("private.json"), "Old.", { mode: 0o600 });
  fs.symlinkSync("../private.json", at("in/.latest"));
  tokenstep(...GENERATE, "--record=in/.latest", "--force");
  expect(JSON.parse(read("private.json")).prompt).toBe("One");
  tokenstep("generate", "Two", "--count=3", "--record=in/.latest");
  expect(JSON.parse(read("private.json")).prompt).toBe("Two");
  expect(fs.statSync(at("private.json")).mode & 0o777).toBe(0o600);
});

test.each([
  ["none/run.json", "no such file or directory"],
  ["notes.txt/run.json", "not a directory"],
  ["x".repeat(300), "name too long"],
  ["in", "not a folder"],
  ["new/", "not a folder"],
])("an unwritable path is found before the model is read: %#", (path, reason) => {
  expectRefusal(tokenstep(...GENERATE, "--model=none.gguf", "--record", path), reason);
});

test("a write that fails halfway leaves the old file, and nothing else", () => {
  fs.writeFileSync(at("old.json"), recordFor(1));
  const before = fs.readdirSync(cwd);
  const words = [...TOKENSTEP, "generate", "One", "--count=400", "--record=old.json"];
  const { status, stderr } = run("bash", "-c", 'ulimit -f 1; exec "$@"', "bash", ...words);
  expect([status, stderr]).toEqual([2, expect.stringContaining("file too large")]);
  expect([read("old.json"), fs.readdirSync(cwd)]).toEqual([recordFor(1), before]);
});

test("a name on disk that is not UTF-8 is read", () => {
  fs.mkdirSync(at("latin"));
  fs.writeFileSync(Buffer.from(at("latin/Ren\xE9e Test.json"), "latin1"), recordFor(7));
  fs.writeFileSync(at("latin.csv"), "student,seed\nRenée Test,7");
  expect(tokenstep("grade", "task.json", "latin", "--roster=latin.csv").stdout).toMatch(
    /^Renée Test,pass,.*Renée Test\.json/m,
  );
  expect(tokenstep("replay", "latin").status).toBe(0);
});

test("control characters reach a pipe as they are, and a terminal as escapes", () => {
  const onTerminal = (...words) =>
    run(PYTHON, "-c", "import pty, sys; pty.spawn(sys.argv[1:])", ...TOKENSTEP, ...words).stdout;
  const model = inProject("tests/fixtures/subword/llama-q8_0.gguf");
  const words = ["generate", "a", "--model", model, "--pattern", "\u001bc\u0007\rb\t\nc"];
  expect(tokenstep(...words).stdout).toBe("a\u001bc\u0007\rb\t\nc\n");
  expect(onTerminal(...words)).toBe("a\\u001bc\\u0007\\u000db\t\r\nc\r\n");
  const csv = onTerminal(...GRADE, "--out=/dev/stdout");
  expect([csv.includes("\\u001b[2J"), csv.includes("\u001b[2J")]).toEqual([true, false]);
});
