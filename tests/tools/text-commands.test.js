// The commands `count` and `train`, and the others on records that were made from a text.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startProgress } from "../../web/apps/command/progress.ts";
import { expectRefusal, tokenstepIn, writeFiles } from "../support/command.js";
import { load } from "../support/engine.js";
import { inProject, readText, scratchFolder } from "../support/files.js";
import {
  assignmentOn,
  counted,
  holding,
  LONG,
  recordOn,
  SECRET,
  SHORT,
  SMALL_TRAINING,
  sha256Of,
  submissionOn,
  train,
  trainedOn,
} from "../support/text-records.js";

const cwd = scratchFolder();
const tokenstep = (...words) => tokenstepIn(cwd, ...words);
const read = (path) => readFileSync(join(cwd, path));
const SMALL = Object.entries(SMALL_TRAINING).map(([name, value]) => `--${name}=${value}`);

writeFiles(cwd, {
  "zoo.txt": SHORT,
  "long.txt": LONG,
  "windows.txt": Buffer.from(SHORT.replaceAll("\n", "\r\n"), "latin1"),
  "picture.txt": Buffer.from([137, 80, 78, 71, 0, 0, 1]),
  "roster.csv": "student\ns1\ns2\ns3\n",
});

function expectOutput(words, status, text) {
  const result = tokenstep(...words);
  expect(result.stdout + result.stderr).toMatch(text);
  expect(result.status).toBe(status);
}

test("count --next gives the fractions of a piped text, and says when it falls back", () => {
  const words = [inProject("dist/cli.mjs"), "count", "-", "sat cat the", "--unit=word", "--next"];
  const input = "the cat sat on the mat. the cat ate the rat.";
  expect(spawnSync(process.execPath, words, { input, encoding: "utf8" }).stdout).toMatch(
    /looks back only 1\.\nAfter "the", the text has:\n2\/4 +50.00% +"cat"\n1\/4 +25.00% +"[mr]at"\n1\/4/,
  );
});

test("count draws what the engine does, and its record replays with the text or with --corpus", async () => {
  const { engine } = await counted(SHORT, { unit: "word", context: 1, smoothing: 0.5 });
  const { text } = engine.generate("the", "top-p", { temperature: 0.7, p: 0.9 }, 3, 9);
  const words = ["count", "zoo.txt", "the", "--unit=word", "--context=1", "--smoothing=0.5"];
  const first = tokenstep(...words, "--seed=3", "--count=9", "--record=held.json");
  expect([first.stdout, first.stderr]).toEqual([
    `the${text}\n`,
    expect.stringContaining("holds all of zoo.txt"),
  ]);
  expectOutput(["replay", "held.json"], 0, "9 steps: identical");

  tokenstep(...words, "--context=0", "--seed=3", "--record=named.json", "--no-text");
  expect(String(read("named.json"))).not.toContain("corpora");
  expectOutput(["replay", "named.json", "--corpus=long.txt"], 1, /needs zoo.txt .* --corpus FILE/);
  expectOutput(["replay", "named.json", "--corpus=windows.txt"], 0, "200 steps: identical");
  expectOutput(["diff", "held.json", "named.json"], 1, /They part .*: context 1 against 0\./);

  writeFiles(cwd, { "changed.json": String(read("held.json")).replace(SECRET, "") });
  expectOutput(["replay", "changed.json"], 2, "has been changed");
});

test("train writes the API's file from a text in any encoding, and prints its hash", async () => {
  const { model, checkpoints } = await train(SHORT, SMALL_TRAINING);
  const { stdout, stderr } = tokenstep("train", "windows.txt", "--out=zoo.gguf", ...SMALL);
  expect(sha256Of(read("zoo.gguf"))).toBe(sha256Of(model));
  expect(stdout).toContain(sha256Of(model));
  expect(stdout).toMatch(
    new RegExp(`unseen text +${checkpoints.at(-1).unseen.toFixed(3)}\n  Counts`),
  );
  expect(stderr.match(/training \d+%/g)).toHaveLength(10);
});

test("train says when a short text is overfitted", () => {
  writeFiles(cwd, { "licence.txt": readText("LICENSE").slice(0, 1000) });
  const words = ["train", "licence.txt", "--out=licence.gguf", ...SMALL, "--steps=200"];
  expectOutput(words, 0, /It overfits: since step \d+/);
});

test("the command holds no engine of its own", () => {
  const hasEmbeddedFile = (name) => /[A-Za-z0-9+/]{50000}/.test(readText(`dist/${name}`));
  expect(["tokenstep.mjs", "cli.mjs"].map(hasEmbeddedFile)).toEqual([true, false]);
});

test("on a terminal, the bar is drawn on one line that fits, and wiped", () => {
  const written = [];
  const write = (text) => written.push(text);
  const { show, end } = startProgress("training", { isTTY: true, columns: 40, write });
  show(1, 4, "and a long detail");
  end();
  expect(written.join("")).toBe("\rtraining [######------------------] 25%\x1b[K\r\x1b[K");
});

// So many steps would take hours, so a bad output must be found before any.
test.each([
  [["train", "zoo.txt", "--out=zoo.txt", "--force", "--steps=999999"], "this command's inputs"],
  [["train", "zoo.txt", "--out=nowhere/x.gguf", "--steps=999999"], "cannot be written"],
  [["train", "zoo.txt", "--out=/dev/stdout"], "where the command prints"],
  [["train", "zoo.txt"], "--out FILE"],
  [["train", "zoo.txt", "--out=x.gguf", "--steps=1,500"], "digits alone"],
  [["train", "roster.csv", "--out=x.gguf"], "too short"],
  [["count", "picture.txt"], "picture.txt"],
  [["count", "zoo.txt", "--context=9"], "from 0 to 8"],
  [["count", "zoo.txt", "--record=zoo.txt", "--force"], "this command's inputs"],
])("%j is refused", (words, reason) => {
  expectRefusal(tokenstep(...words), reason);
  expect([String(read("zoo.txt")), existsSync(join(cwd, "x.gguf"))]).toEqual([SHORT, false]);
});

test("a checkpoint's record replays with its file, or is trained again when asked, within bounds", async () => {
  const made = await trainedOn(SHORT, load, 10);
  const trainedTo = (step) => ({ ...made.source, trained: { ...made.source.trained, step } });
  writeFiles(cwd, {
    "half.gguf": made.model,
    "half.json": recordOn(made, holding(made)),
    "false.json": recordOn({ ...made, source: trainedTo(11) }, holding(made)),
    "endless.json": recordOn({ ...made, source: trainedTo(1e9) }, holding(made)),
  });
  expectOutput(["replay", "half.json"], 1, /^half.json: .*--model FILE, or add --train[^\n]*\n$/);
  expectOutput(["replay", "half.json", "--model=half.gguf"], 0, "identical");
  expectOutput(
    ["replay", "false.json", "endless.json", "half.json", "--train"],
    2,
    /gave another model.*\n.*more training than.*--until 1000000000.*\n.*12 steps: identical/,
  );
});

const verdictsOf = (...words) =>
  JSON.parse(tokenstep("grade", ...words, "--roster=roster.csv", "--json").stdout).grades.map(
    ({ verdict, reason }) => `${verdict}: ${reason}`,
  );

test("grade counts the assignment's text, whatever a student calls it or brings", async () => {
  const [task, own] = [await counted(LONG), await counted(SHORT)];
  writeFiles(cwd, {
    "task.json": assignmentOn(task, holding(task)),
    "task-named.json": assignmentOn(task),
    "counts/s1.json": submissionOn(await counted(LONG, { name: "mine.txt" }), "s1"),
    "counts/s2.json": submissionOn(own, "s2", holding(own)),
    "counts/s3.json": submissionOn(await counted(LONG, { context: 1 }), "s3"),
  });
  const expected = [
    /^pass/,
    new RegExp(
      `^wrong-setup: .*${sha256Of(SHORT).slice(0, 8)}.*, not .*${sha256Of(LONG).slice(0, 8)}`,
    ),
    /^wrong-setup: .*context 1.*, not .*context 2/,
  ].map((each) => expect.stringMatching(each));
  expect(verdictsOf("task.json", "counts")).toEqual(expected);
  expectRefusal(tokenstep("grade", "task-named.json", "counts", "--roster=roster.csv"), "--corpus");
  expect(verdictsOf("task-named.json", "counts", "--corpus=long.txt")).toEqual(expected);
});

test("grade --train trains the assignment's model, and no student's", async () => {
  const made = await trainedOn(SHORT, load);
  const trained = { ...made.source.trained, step: 1e9 };
  const endless = { ...made, source: { ...made.source, sha256: "0".repeat(64), trained } };
  writeFiles(cwd, {
    "trained.json": assignmentOn(made, holding(made)),
    "trained/s1.json": submissionOn(made, "s1"),
    "trained/s2.json": submissionOn(endless, "s2", holding(made)),
  });
  expect(verdictsOf("trained.json", "trained", "--train")).toEqual(
    [/^pass/, /^wrong-setup: .*step 1000000000/, /^missing/].map((each) =>
      expect.stringMatching(each),
    ),
  );
});
