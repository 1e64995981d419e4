// The command with the hub's models.

import { execFile } from "node:child_process";
import { existsSync, globSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { expectRefusal, writeFiles } from "../support/command.js";
import { load } from "../support/engine.js";
import { inProject, scratchFolder } from "../support/files.js";
import { madeUpFiles, useHub } from "../support/hub.js";

const hub = await useHub();
const scratch = scratchFolder();
const FILES = madeUpFiles();
const COMMIT = hub.add("class/tiny", FILES);
const PINNED = `hf:class/tiny@${COMMIT}`;

let cwd;
beforeEach(() => {
  cwd = mkdtempSync(join(scratch, "test-"));
});

/** It does not block, since the stand-in answers from this process. */
function tokenstep(...words) {
  const env = { ...process.env, TOKENSTEP_CACHE: "cache" };
  const all = [inProject("dist/cli.mjs"), ...words, `--hub=${hub.address}`];
  const { promise, resolve } = Promise.withResolvers();
  const child = execFile(process.execPath, all, { cwd, env }, (_, stdout, stderr) =>
    resolve({ status: child.exitCode, stdout, stderr }),
  );
  return Object.assign(promise, { child });
}

const generate = (model, ...words) =>
  tokenstep("generate", "Hi", "--count=12", "--model", model, ...words);
const inCache = (pattern) => globSync(join(cwd, "cache", pattern));

async function textOf(model, precision) {
  const engine = await load({ model, hub: hub.address, precision });
  return `Hi${engine.generate("Hi", "top-p", { temperature: 0.7, p: 0.9 }, 42, 12).text}\n`;
}

test("a download is kept, serves both precisions, and is renewed if it is damaged", async () => {
  const [text, rounded] = [await textOf(PINNED), await textOf(PINNED, "8-bit")];
  const first = await generate(PINNED);
  expect(first.stdout).toBe(text);
  expect(first.stderr).toMatch(`Downloading ${PINNED} (1 MB) from ${hub.host}.`);
  expect(first.stderr).toMatch("downloading 100%");
  expect(first.stderr).toMatch(`is kept in ${join(cwd, "cache")}`);

  hub.reset();
  expect(await generate(PINNED, "--precision=8-bit")).toEqual({
    status: 0,
    stdout: rounded,
    stderr: "",
  });
  expect(hub.requests).toEqual([]);

  writeFileSync(inCache("**/model.safetensors")[0], madeUpFiles({ seed: 2 })["model.safetensors"]);
  const renewed = await generate(PINNED);
  expect([renewed.stdout, renewed.stderr]).toEqual([text, expect.stringContaining("is damaged")]);
  expect(hub.downloads).toEqual(Object.keys(FILES));
});

test("a branch is followed when it moves, and its copy serves offline", async () => {
  const model = "hf:class/moving";
  hub.add("class/moving", FILES);
  const { stdout } = await generate(model);
  hub.reset();
  expect(await generate(model)).toEqual({ status: 0, stdout, stderr: "" });
  expect(hub.downloads).toEqual([]);

  hub.add("class/moving", madeUpFiles({ seed: 2 }));
  const newer = await textOf(model);
  expect(newer).not.toBe(stdout);
  expect((await generate(model)).stdout).toBe(newer);
  hub.fault = "offline";
  const offline = await generate(model);
  expect(offline.stdout).toBe(newer);
  expect(offline.stderr).toMatch("so the kept hf:class/moving@");
});

test("a download that is cut off or interrupted leaves nothing", async () => {
  hub.fault = "cut";
  expectRefusal(await generate(PINNED), "the download was cut off");
  expect(inCache("*")).toEqual([]);

  hub.fault = "hang";
  const running = generate(PINNED);
  await expect.poll(() => inCache("*/model.safetensors").length).toBe(1);
  running.child.kill("SIGINT");
  await running;
  expect([running.child.signalCode, inCache("*")]).toEqual(["SIGINT", []]);
});

test("a model that cannot be kept still runs", async () => {
  writeFiles(cwd, { cache: "" });
  const { stdout, stderr } = await generate(PINNED);
  expect(stdout).toBe(await textOf(PINNED));
  expect(stderr).toMatch("could not be kept");
});

test("a record names its model, and replay, grade and diff download nothing unasked", async () => {
  await generate("hf:class/tiny", "--record=a.json");
  await generate("hf:class/tiny", "--record=b.json", "--precision=8-bit", "--seed=1");
  const { model } = await load({ model: PINNED, hub: hub.address, precision: "8-bit" });
  expect(JSON.parse(readFileSync(join(cwd, "b.json"), "utf8")).main.source).toEqual({
    kind: "model",
    name: "tiny",
    repository: "class/tiny",
    revision: COMMIT,
    precision: "8-bit",
    sha256: model.sha256,
  });

  hub.reset();
  const { status, stdout } = await tokenstep("replay", "a.json", "b.json");
  const advice = Array.from(stdout.matchAll(/add (--.*)/g), ([, options]) => options);
  expect(advice).toEqual([`--model ${PINNED}`, `--model ${PINNED} --precision 8-bit`]);
  expect(status).toBe(1);
  expect((await tokenstep("replay", "b.json", ...advice[1].split(" "))).status).toBe(0);
  const both = ["--model", PINNED, "--precision=published", "--precision=8-bit"];
  expect((await tokenstep("replay", "a.json", "b.json", ...both)).status).toBe(0);

  writeFiles(cwd, { "roster.csv": "student\nada\n" });
  expectRefusal(await tokenstep("grade", "b.json", "--roster=roster.csv", "--expected"), advice[1]);
  const parting = await tokenstep("diff", "a.json", "b.json");
  expect(parting.stdout).toMatch("precision published against 8-bit; seed 42 against 1");
  expect(hub.requests).toEqual([]);
});

test("a speculative run names its draft at the hub, and replay says how to give it", async () => {
  const revision = hub.add("class/draft", madeUpFiles({ seed: 2 }));
  await generate(PINNED, "--draft=hf:class/draft", "--record=a.json");
  const { draft } = JSON.parse(readFileSync(join(cwd, "a.json"), "utf8")).main.segments[0].setup;
  expect(draft).toMatchObject({ repository: "class/draft", revision, precision: "published" });
  const { stdout } = await tokenstep("replay", "a.json", "--model", PINNED);
  const [, advice] = /add (--.*)/.exec(stdout);
  expect(advice).toBe(`--model hf:class/draft@${revision} --model ${PINNED}`);
  expect((await tokenstep("replay", "a.json", ...advice.split(" "))).status).toBe(0);
});

test("a folder needs no hub, and its notices are printed", async () => {
  writeFiles(join(cwd, "mine"), {
    ...FILES,
    "generation_config.json": '{"top_k":20,"do_sample":true}',
  });
  const { stdout, stderr } = await generate("mine");
  expect([hub.requests, existsSync(join(cwd, "cache"))]).toEqual([[], false]);
  expect(stdout).toBe(await textOf(PINNED));
  expect(stderr).toMatch(/^tokenstep: mine: .*top_k/);
});

test.each([
  [["--model=class/tiny"], "write hf:class/tiny"],
  [["--model=hf:class/none"], "no such model"],
  [["--precision=8-bit"], "--precision needs --model"],
])("%j is refused", async (words, message) => {
  expectRefusal(await tokenstep("generate", "Hi", ...words), message);
});
