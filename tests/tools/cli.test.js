import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { afterClicks, engine, load } from "../support/engine.js";
import { inProject, readText, scratchFolder } from "../support/files.js";
import { released } from "../support/release.js";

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

test("replay does not vouch for another prompt's logits, or for lanes that it could not read", () => {
  const [gpt2, model] = [released("gpt2.json"), released("model.json")];
  writeFileSync(
    join(cwd, "france.json"),
    JSON.stringify({ ...gpt2, prompt: "The capital of France is" }),
  );
  writeFileSync(join(cwd, "newer.json"), JSON.stringify({ ...model, version: 2, lanes: [7] }));
  expect(tokenstep("replay", "france.json", "newer.json")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(
      /^france.*those of "Can you bring me"\.\nnewer.*lanes cannot be read.*\n$/,
    ),
  });
});

test("no text of a record, and no file's name, reaches the terminal raw", () => {
  const text = "\nb.json: Replayed 9 steps: identical.\r\u001b[2K\u009b1A\u202e\u2028";
  const changes = [
    (record) => Object.assign(record.main.source, { kind: text }),
    (record) => Object.assign(record.main.source, { name: text, sha256: text }),
    (record) =>
      Object.assign(record.main, { source: { kind: "recorded", id: text, prompt: text } }),
    (record) => Object.assign(record.main.segments[0].setup, { seed: text }),
    (record) => Object.assign(record.main.segments[0].setup.params, { [text]: 1 }),
    (record) =>
      Object.assign(record.main.segments[0], {
        tokens: [text],
        setup: { mode: text, params: {}, seed: text },
      }),
    (record) => Object.assign(record, { prompt: text }),
  ];
  mkdirSync(join(cwd, "odd"));
  const names = changes.map((_, index) => `odd/${index}${text}.json`);
  for (const [index, change] of changes.entries()) {
    const record = released("model.json");
    change(record);
    writeFileSync(join(cwd, names[index]), JSON.stringify(record));
  }
  const lines = (output) => output.trimEnd().split(/[\p{Cc}\u2028\u202e]/u);
  expect(lines(tokenstep("replay", "odd").stdout)).toHaveLength(changes.length);
  const { stdout } = tokenstep("replay", "odd", "--json");
  expect(lines(stdout)).toEqual(stdout.trimEnd().split("\n"));
  expect(JSON.parse(stdout).map(({ file }) => file)).toEqual(names);
  for (const name of [names[0], names[5], names[6]]) {
    const outcome = tokenstep("diff", name, inProject("tests/fixtures/release-0b3637c/model.json"));
    expect(lines(outcome.stdout + outcome.stderr)).toHaveLength(1);
  }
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

test("a model of word pieces can be asked a question, stops at its end, and replays", async () => {
  const model = inProject("tests/fixtures/subword/llama-q8_0.gguf");
  const pieces = await load({ model });
  const asked = pieces.chat("Hi").ids;
  const params = { temperature: 0.7, p: 0.9, logitBias: { "<|im_end|>": 4 } };
  const { ids, stopped } = pieces.generate(asked, "top-p", params, 42, 200);
  expect([ids.length > 1, stopped]).toEqual([true, "end"]);
  const words = ["generate", "Hi", "--chat", "--model", model, "--bias", "<|im_end|>=4"];
  expect(JSON.parse(tokenstep(...words, "--json").stdout)).toMatchObject({
    ids: [...ids],
    stopped,
  });
  const { stdout } = tokenstep(...words, "--record", "chat.json");
  expect(stdout.startsWith(pieces.decode(asked)) && stdout.endsWith("<|im_end|>\n")).toBe(true);
  expect(tokenstep("replay", "chat.json", "--model", model).status).toBe(0);
  expect(tokenstep("replay", "chat.json").stdout).toContain("another model");
  expect(tokenstep("generate", "Hi", "--chat")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no chat format"),
  });
});

test("generate stops, follows a pattern, and records runs that replay", () => {
  const usual = { temperature: 0.7, p: 0.9 };
  for (const [words, params] of [
    [["--stop", " and ", "--stop", "\\n"], { stop: [" and ", "\n"] }],
    [['--stop=",", "."'], { stop: [",", "."] }],
    [["--pattern", " [a-z]{3} \\d"], { pattern: " [a-z]{3} \\d" }],
    [
      ["--dry-multiplier=2", "--dry-breakers= ", "--stop=."],
      { dryMultiplier: 2, dryBreakers: [" "], stop: "." },
    ],
  ]) {
    const { text, stopped } = engine.generate("One day", "top-p", { ...usual, ...params }, 42, 200);
    const { stdout } = tokenstep("generate", "One day", ...words, "--json", "--record=ended.json");
    expect(JSON.parse(stdout)).toMatchObject({ text, stopped });
    expect(tokenstep("replay", "ended.json").stdout).toContain(
      `Replayed ${text.length} ${text.length === 1 ? "step" : "steps"}: identical.`,
    );
  }
});

test("generate says when the count cuts a pattern short", () => {
  const warningAt = (count) =>
    tokenstep("generate", "A ", "--pattern=[a-z]{5}", `--count=${count}`).stderr;
  expect([warningAt(4), warningAt(5)]).toEqual([expect.stringContaining("may not match"), ""]);
});

test("generate searches beams, and says what that ignores", () => {
  const { stdout, stderr } = tokenstep(
    "generate",
    "Once upon a tim",
    "--beams=3",
    "--count=9",
    "--bias=e=ban",
    "--p=0.5",
  );
  expect(stdout).toBe("Once upon a timagination\n");
  expect(stderr).toBe("tokenstep: topP has no effect on beam search.\n");
});

test("a speculative run replays, and one that was changed does not", async () => {
  const file = inProject("dist/stories-draft.gguf");
  const { stdout } = tokenstep(
    "generate",
    "One",
    "--draft",
    file,
    "--lookahead=3",
    "--count=40",
    "--record=fast.json",
  );
  const draft = await load({ model: file });
  expect(stdout).toBe(
    `One${engine.speculate(draft, "One", "top-p", { temperature: 0.7, p: 0.9 }, 42, 40, { lookahead: 3 }).text}\n`,
  );
  expect(tokenstep("replay", "fast.json").stdout).toContain("Replayed 40 steps: identical.");
  const record = JSON.parse(readFileSync(join(cwd, "fast.json"), "utf8"));
  record.main.segments[0].tokens[9] = "Q";
  writeFileSync(join(cwd, "changed.json"), JSON.stringify(record));
  expect(tokenstep("replay", "changed.json")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(
      'Step 10 differs: the record has "Q", which speculative decoding does not give.',
    ),
  });
});

test.each([
  [["--pattern=(a"], "--pattern: pattern has ( at character 1: it is never closed."],
  [["--lookahead=2"], "--lookahead needs --draft."],
  [["--beams=2", "--draft=x"], "not both"],
  [["--beams=wide"], '--beams must be a number; got "wide".'],
  [["--draft", inProject("dist/shakespeare.gguf")], "another vocabulary"],
])("generate refuses %j", (words, message) => {
  expect(tokenstep("generate", "a", ...words)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});
