// Grades a class of 100 with 200 steps each, by the command and by the page. Then measures how
// the cost grows with the files and with the roster.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { strToU8, zipSync } from "fflate";
import { chromium } from "playwright-core";
import { load } from "../../dist/tokenstep.mjs";
import { onPath } from "../support/programs.js";
import { atMost, header, median, row, spread, targetsHeader } from "./report.js";

const [STUDENTS, STEPS, ROUNDS] = [100, 200, 5];
const [task, roster, zip] = ["task.json", "roster.csv", "class.zip"].map(
  (name) => `build/bench/${name}`,
);
const engine = await load();

function recordFor(seed, steps = STEPS, keys = {}) {
  const [prompt, setup] = [
    "One day, ",
    { mode: "top-p", params: { topP: 0.9 }, seed: String(seed) },
  ];
  const tokens = [...engine.generate(prompt, setup.mode, setup.params, seed, steps).text];
  const source = { kind: "model", name: engine.model.name, sha256: engine.model.sha256 };
  const main = { source, setup, segments: [{ parent: null, setup, tokens }], tip: 0 };
  return JSON.stringify({ format: "tokenstep-run", version: 1, ...keys, prompt, main, lanes: [] });
}

const seeds = [...Array(STUDENTS).keys()];
mkdirSync("build/bench", { recursive: true });
writeFileSync(task, recordFor(STUDENTS));
writeFileSync(roster, `student,seed\n${seeds.map((seed) => `s${seed},${seed}`).join("\n")}`);
writeFileSync(
  zip,
  zipSync(Object.fromEntries(seeds.map((seed) => [`s${seed}.json`, strToU8(recordFor(seed))]))),
);

function byCommand(passes = STUDENTS) {
  const start = performance.now();
  const words = ["dist/cli.mjs", "grade", task, zip, "--roster", roster];
  const csv = execFileSync(process.execPath, words, {
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: Infinity,
  });
  if (csv.match(/,pass,/g).length !== passes) throw new Error("Not everybody passed.");
  return (performance.now() - start) / 1000;
}

async function byPage(browser) {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(resolve("dist/grade.html")).href);
  await page.getByLabel("Choose the assignment").setInputFiles(task);
  await page.getByLabel("Choose the roster").setInputFiles(roster);
  const start = performance.now();
  await page.getByLabel("Choose a zip or files").setInputFiles(zip);
  await page.getByText(`${STUDENTS} pass`).waitFor();
  const seconds = (performance.now() - start) / 1000;
  await page.close();
  return seconds;
}

const browser = await chromium.launch({ executablePath: onPath("chromium-headless-shell") });
const [ofCommand, ofPage] = [[], []];
for (let round = 0; round < ROUNDS; round++) {
  ofCommand.push(byCommand());
  ofPage.push(await byPage(browser));
}
await browser.close();
console.log(`Grading ${STUDENTS} submissions of ${STEPS} steps, in seconds`);
console.log(`The command, start-up included: ${spread(ofCommand)}\nThe page: ${spread(ofPage)}`);

/**
 * Runs of one step leave only what could grow: the zip, the search for each file's student, and the
 * notes on equal answers. Each name is typed with a middle name, which is the slowest to find.
 */
function secondsFor(files, students) {
  const answers = ["The random number fell in the range of that token."];
  const fileOf = (seed) => [
    `Given${seed} Family_${seed}_assignsubmission_file/run.json`,
    strToU8(recordFor(seed, 1, { student: `Given${seed} Middle Family`, answers })),
  ];
  const rowOf = (seed) => `Given${seed},Family,s${seed}@example.org,${seed}`;
  const upTo = (count) => [...Array(count).keys()];
  writeFileSync(task, recordFor(0, 1));
  writeFileSync(
    roster,
    ["First name,Last name,Email address,seed", ...upTo(students).map(rowOf)].join("\n"),
  );
  writeFileSync(zip, zipSync(Object.fromEntries(upTo(files).map(fileOf))));
  const rounds = upTo(ROUNDS).map(() => byCommand(Math.min(files, students)));
  row(files, students, spread(rounds));
  return median(rounds);
}

header("Files", "Students", "Seconds, by the command");
const startUp = secondsFor(1, 1);
const [small, moreFiles, moreStudents, moreOfBoth] = [
  [500, 500],
  [5000, 500],
  [500, 5000],
  [5000, 5000],
].map(([files, students]) => secondsFor(files, students) - startUp);
targetsHeader();
atMost("Ten times the files, less start-up", moreFiles / small, 12, "×");
atMost("Ten times the roster", moreStudents / small, 12, "×");
atMost("Ten times both", moreOfBoth / small, 12, "×");
