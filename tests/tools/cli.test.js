import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { afterClicks, engine } from "../support/engine.js";
import { inProject, readText, scratchFolder } from "../support/files.js";

const cwd = scratchFolder();
const tokenstep = (...words) =>
  spawnSync(process.execPath, [inProject("dist/cli.mjs"), ...words], { cwd, encoding: "utf8" });

test("generate writes what the widget does", () => {
  expect(tokenstep("generate", "Once", "--count", "30").stdout).toBe(
    `${afterClicks(30, "Once")}\n`,
  );
  const { stdout, stderr } = tokenstep(
    "generate",
    "Hi😀",
    "--mode=top-k",
    "--k=3",
    "--p=0.5",
    "--seed=1",
    "--bias",
    "e=ban",
    "--json",
  );
  const params = { temperature: 0.7, k: 3, logitBias: { e: -Infinity } };
  expect(JSON.parse(stdout).text).toBe(engine.generate("Hi", "top-k", params, 1, 200).text);
  expect(stderr).toMatch(/ignores --p[\s\S]*Skipped "😀"/);
});

test("replay checks a folder of homework, and diff says where two runs part", () => {
  mkdirSync(join(cwd, "class"));
  tokenstep("generate", "One day, ", "--count=60", "--record", "class/a.json");
  tokenstep("generate", "One day, ", "--count=60", "--seed=1", "--record", "class/b.json");
  expect(tokenstep("replay", "class", readText("tests/fixtures/link-v1.txt").trim())).toMatchObject(
    {
      status: 0,
      stdout: expect.stringMatching(/^(.*: identical\.\n){3}$/),
    },
  );
  expect(tokenstep("diff", "class/a.json", "class/a.json").status).toBe(0);
  expect(tokenstep("diff", "class/a.json", "class/b.json")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/part at step \d+, .*seed 42 against 1/),
  });

  writeFileSync(
    join(cwd, "class/c.json"),
    readFileSync(join(cwd, "class/a.json"), "utf8").replaceAll('"42"', '"1"'),
  );
  const mismatch = tokenstep("replay", "class", "--json");
  expect([
    mismatch.status,
    ...JSON.parse(mismatch.stdout).map(({ identical }) => identical),
  ]).toEqual([1, true, true, false]);
  writeFileSync(join(cwd, "class/0.json"), "oops");
  expect(tokenstep("replay", "class")).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/not valid JSON[\s\S]*identical/),
  });
});

test("a run from another model replays once that model is named", () => {
  const model = ["--model", inProject("dist/shakespeare.gguf")];
  tokenstep("generate", "KING:", "--count=9", "--record", "king.json", ...model);
  expect(tokenstep("replay", "king.json")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('another model, "shakespeare"'),
  });
  expect(tokenstep("replay", "king.json", ...model).status).toBe(0);
});

test.each([
  [["generate"], "one prompt"],
  [["generate", "a", "--p", "2"], "--p: topP (p) must be from 0 to 1; got 2"],
  [["generate", "a", "--count", "many"], "--count must be a whole number"],
  [["generate", "a", "--model", "none.gguf"], "Could not read the model at none.gguf"],
  [["generate", "a", "--nope"], "--nope"],
  [["sing"], "not a command"],
])("%j is refused", (words, message) => {
  expect(tokenstep(...words)).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

test("--help", () => {
  expect(tokenstep("--help")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("tokenstep replay"),
  });
});
