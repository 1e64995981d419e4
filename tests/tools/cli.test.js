import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectRefusal, tokenstepIn, writeFiles } from "../support/command.js";
import { afterClicks, engine, load } from "../support/engine.js";
import { inProject, readText, scratchFolder } from "../support/files.js";
import { wordsAssignment } from "../support/homework.js";
import { thinkingModel } from "../support/models.js";
import { released } from "../support/release.js";

const cwd = scratchFolder();
const tokenstep = (...words) => tokenstepIn(cwd, ...words);
const read = (path) => readFileSync(join(cwd, path), "utf8");
const write = (path, text) => writeFiles(cwd, { [path]: text });
const USUAL = { temperature: 0.7, p: 0.9 };

function expectOutput(words, status, text) {
  const result = tokenstep(...words);
  expect(result.stdout).toMatch(text);
  expect(result.status).toBe(status);
}

test("generate writes what the widget does", () => {
  expect(tokenstep("generate", "Once", "--count", "30").stdout).toBe(
    `${afterClicks(30, "Once")}\n`,
  );
  const options = ["--mode=top-k", "--k=3", "--p=0.5", "--seed=1", "--bias", "e=ban", "--json"];
  const { stdout, stderr } = tokenstep("generate", "Hi😀", ...options);
  const params = { temperature: 0.7, k: 3, logitBias: { e: -Infinity } };
  expect(JSON.parse(stdout).text).toBe(engine.generate("Hi", "top-k", params, 1, 200).text);
  expect(stderr).toMatch(/ignores --p[\s\S]*Skipped "😀"/);
});

test("replay checks a folder of homework, and diff says where two runs part", () => {
  mkdirSync(join(cwd, "class"));
  tokenstep("generate", "One day, ", "--count=60", "--record", "class/a.json");
  tokenstep("generate", "One day, ", "--count=60", "--seed=1", "--record", "class/b.json");
  const link = readText("tests/fixtures/link-v1.txt").trim();
  expectOutput(["replay", "class", link], 0, /^(.*: identical\.\n){3}$/);
  expect(tokenstep("diff", "class/a.json", "class/a.json").status).toBe(0);
  const parting = /part at step \d+, .*seed 42 against 1/;
  expectOutput(["diff", "class/a.json", "class/b.json"], 1, parting);

  write("class/c.json", read("class/a.json").replaceAll('"42"', '"1"'));
  const { status, stdout } = tokenstep("replay", "class", "--json");
  expect(JSON.parse(stdout).map(({ identical }) => identical)).toEqual([true, true, false]);
  expect(status).toBe(1);
  write("class/0.json", "oops");
  write("class/1.json", Buffer.from(read("class/a.json"), "utf16le"));
  expectOutput(["replay", "class"], 2, /not valid JSON.*\n.*not text.*\n.*identical/);
});

test("a run from another model replays once that model is named", () => {
  const model = ["--model", inProject("dist/shakespeare.gguf")];
  tokenstep("generate", "KING:", "--count=9", "--record", "king.json", ...model);
  expectOutput(["replay", "king.json"], 1, 'another model, "shakespeare"');
  expect(tokenstep("replay", "king.json", ...model).status).toBe(0);
});

test("replay does not vouch for another prompt's logits, or for lanes that it could not read", () => {
  const [gpt2, model] = [released("gpt2.json"), released("model.json")];
  write("france.json", JSON.stringify({ ...gpt2, prompt: "The capital of France is" }));
  write("newer.json", JSON.stringify({ ...model, version: 3, lanes: [7] }));
  const faults = /^france.*those of "Can you bring me"\.\nnewer.*lanes cannot be read.*\n$/;
  expectOutput(["replay", "france.json", "newer.json"], 1, faults);
});

test("no text of a record, and no file's name, reaches the terminal raw", () => {
  const text = "\nb.json: Replayed 9 steps: identical.\r\u001b[2K\u009b1A\u202e\u2028";
  const setup = { mode: text, params: {}, seed: text };
  const changes = [
    ({ main }) => Object.assign(main.source, { kind: text }),
    ({ main }) => Object.assign(main.source, { name: text, sha256: text }),
    ({ main }) => Object.assign(main, { source: { kind: "recorded", id: text, prompt: text } }),
    ({ main }) => Object.assign(main.segments[0].setup, { seed: text }),
    ({ main }) => Object.assign(main.segments[0].setup.params, { [text]: 1 }),
    ({ main }) => Object.assign(main.segments[0], { tokens: [text], setup }),
    (record) => Object.assign(record, { prompt: text }),
  ];
  const names = changes.map((_, index) => `odd/${index}${text}.json`);
  for (const [index, change] of changes.entries()) {
    const record = released("model.json");
    change(record);
    write(names[index], JSON.stringify(record));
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
  ["generate", "one prompt"],
  ["sing", "not a command"],
])("%s alone is refused", (word, message) => expectRefusal(tokenstep(word), message));

test.each([
  [["--p", "2"], "--p: topP (p) must be from 0 to 1; got 2"],
  [["--count", "many"], "--count must be a whole number"],
  [["--model", "none.gguf"], "Could not read the model at none.gguf"],
  [["--nope"], "--nope"],
  [["--pattern=(a"], "--pattern: pattern has ( at character 1: it is never closed."],
  [["--lookahead=2"], "--lookahead needs --draft."],
  [["--beams=2", "--draft=x"], "not both"],
  [["--beams=wide"], '--beams must be a number; got "wide".'],
  [["--draft", inProject("dist/shakespeare.gguf")], "another vocabulary"],
])("generate refuses %j", (words, message) => {
  expectRefusal(tokenstep("generate", "a", ...words), message);
});

test("--help", () => expectOutput(["--help"], 0, "tokenstep replay"));

test("a model of word pieces can be asked a question, stops at its end, and replays", async () => {
  const model = inProject("tests/fixtures/subword/llama-q8_0.gguf");
  const pieces = await load({ model });
  const asked = pieces.chat("Hi").ids;
  const params = { ...USUAL, logitBias: { "<|im_end|>": 4 } };
  const { ids, stopped } = pieces.generate(asked, "top-p", params, 42, 200);
  expect([ids.length > 1, stopped]).toEqual([true, "end"]);
  const words = ["generate", "Hi", "--chat", "--model", model, "--bias", "<|im_end|>=4"];
  const json = JSON.parse(tokenstep(...words, "--json").stdout);
  expect(json).toMatchObject({ ids: [...ids], stopped });
  const { stdout } = tokenstep(...words, "--record", "chat.json");
  expect(stdout.startsWith(pieces.decode(asked)) && stdout.endsWith("<|im_end|>\n")).toBe(true);
  expect(tokenstep("replay", "chat.json", "--model", model).status).toBe(0);
  expect(tokenstep("replay", "chat.json").stdout).toContain("another model");
  expectRefusal(tokenstep("generate", "Hi", "--chat"), "no chat format");
});

test("--thinking sets a chat's switch, and the record keeps it", () => {
  const model = "thinking.gguf";
  write(model, thinkingModel());
  const words = ["generate", "Hi", "--model", model, "--count=2", "--thinking"];
  const { stdout } = tokenstep(...words, "off", "--chat", "--record", "quick.json");
  expect(stdout).toContain("assistant\n<think>\n\n</think>\n\n");
  expect(tokenstep("replay", "quick.json", "--model", model).status).toBe(0);
  expectRefusal(tokenstep(...words, "off"), "Add --chat");
  expectRefusal(tokenstep(...words, "maybe", "--chat"), "on, off");
});

test("generate stops, follows a pattern, and records runs that replay", () => {
  for (const [words, params] of [
    [["--stop", " and ", "--stop", "\\n"], { stop: [" and ", "\n"] }],
    [['--stop=",", "."'], { stop: [",", "."] }],
    [["--pattern", " [a-z]{3} \\d"], { pattern: " [a-z]{3} \\d" }],
    [
      ["--dry-multiplier=2", "--dry-breakers= ", "--stop=."],
      { dryMultiplier: 2, dryBreakers: [" "], stop: "." },
    ],
  ]) {
    const { text, stopped } = engine.generate("One day", "top-p", { ...USUAL, ...params }, 42, 200);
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
  const options = ["--beams=3", "--count=9", "--bias=e=ban", "--p=0.5"];
  const { stdout, stderr } = tokenstep("generate", "Once upon a tim", ...options);
  expect(stdout).toBe("Once upon a timagination\n");
  expect(stderr).toBe("tokenstep: topP has no effect on beam search.\n");
});

test("a speculative run replays, and one that was changed does not", async () => {
  const file = inProject("dist/stories-draft.gguf");
  const options = ["--draft", file, "--lookahead=3", "--count=40", "--record=fast.json"];
  const draft = await load({ model: file });
  const { text } = engine.speculate(draft, "One", "top-p", USUAL, 42, 40, { lookahead: 3 });
  expect(tokenstep("generate", "One", ...options).stdout).toBe(`One${text}\n`);
  expect(tokenstep("replay", "fast.json").stdout).toContain("Replayed 40 steps: identical.");
  const record = JSON.parse(read("fast.json"));
  record.main.segments[0].tokens[9] = "Q";
  write("changed.json", JSON.stringify(record));
  const fault = 'Step 10 differs: the record has "Q", which speculative decoding does not give.';
  expectOutput(["replay", "changed.json"], 1, fault);
});

test("the model of words is found by its name, and by a record's hash", async () => {
  const words = await load({ model: inProject("dist/stories-words.gguf") });
  const { stdout } = tokenstep("generate", "Once", "--model", "words", "--count", "8");
  expect(stdout).toBe(`Once${words.generate("Once", "top-p", USUAL, 42, 8).text}\n`);
  write("words.json", wordsAssignment(words, "ann").submission);
  expectOutput(["replay", "words.json"], 0, /identical/i);
});
