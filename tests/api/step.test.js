import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { serveFolder } from "../../tools/static-server.ts";
import { engine, keptIds, load, PROMPT } from "../support/engine.js";
import { inProject } from "../support/files.js";

const SETTINGS = ["top-p", { temperature: 0.7, p: 0.9 }, 42];
const story = PROMPT + engine.generate(PROMPT, ...SETTINGS, 600).text;

test("generate equals that many steps, across the window's hops", () => {
  let text = PROMPT;
  while (text.length < story.length) text += engine.step(text, ...SETTINGS).token;
  expect(text).toBe(story);
  const nothing = { text: "", ids: new Uint32Array(), stopped: "count" };
  expect(engine.generate(PROMPT, ...SETTINGS, 0)).toEqual(nothing);
});

test("a step has the same bits cold, warm, after an edit, and in the scalar build", async () => {
  for (const length of [1, 33, 255, 256, 257, 384, 385, 600]) {
    const text = story.slice(0, length);
    const cold = (await load()).step(text, ...SETTINGS);
    engine.step(text.slice(0, -1), ...SETTINGS);
    expect(engine.step(text, ...SETTINGS)).toEqual(cold);

    const edited = await load({ simd: length % 2 === 0 });
    const middle = Math.max(0, length - 20);
    edited.step(`${text.slice(0, middle)}Z${text.slice(middle + 1)}`, ...SETTINGS);
    expect(edited.step(text, ...SETTINGS)).toEqual(cold);
    expect(edited.simd).toBe(length % 2 === 0);
  }
});

test("past the window the model sees only the text from windowStart", () => {
  const { windowStart } = engine.step(story.slice(0, 400), ...SETTINGS);
  expect(windowStart).toBe(256);
  expect(engine.logits(story.slice(0, 400))).toEqual(engine.logits(story.slice(256, 400)));
});

test("step is sample on the model's logits", () => {
  const params = { k: 5, repetitionPenalty: 1.3 };
  const byText = { ...params, logitBias: { s: -2 } };
  const { token, windowStart, ...step } = engine.step(PROMPT, "top-k", byText, 7);
  const options = { position: PROMPT.length, history: engine.encode(PROMPT) };
  const byId = { ...params, logitBias: { [engine.vocabulary.indexOf("s")]: -2 } };
  expect(engine.sample(engine.logits(PROMPT), "top-k", byId, 7, options)).toEqual(step);
  expect([token, windowStart]).toEqual([engine.vocabulary[step.id], 0]);
});

test("results are copies", () => {
  const first = engine.step(PROMPT, ...SETTINGS);
  const saved = structuredClone(first);
  engine.logits(PROMPT).fill(0);
  engine.sample(new Float32Array(500_000), "greedy", {}, 0);
  expect(first).toEqual(saved);
  expect(engine.step(PROMPT, ...SETTINGS)).toEqual(saved);
});

test("a mode has its own default filter and ignores the others", () => {
  const logits = Array.from({ length: 30 }, (_, id) => -id * Math.log(1.25));
  const kept = (mode, params) => engine.sample(logits, mode, params, 0).keptCount;
  // Each token is 0.8 of the one before: 1 - 0.8^11 > 0.9, and 0.8^10 > 0.1 > 0.8^11.
  expect([kept("top-k", { p: 0.1 }), kept("top-p", { k: 1 }), kept("min-p", {})]).toEqual([
    8, 11, 11,
  ]);
  expect([kept("temperature", { k: 1 }), kept("combined", {})]).toEqual([30, 30]);
  expect(kept("combined", { runtime: "llama-cpp" })).toBe(30);
});

test("a step explains itself", () => {
  const logits = [0.1, 0.4, 0, 0.2, 0.3].map(Math.log);
  const step = engine.sample(logits, "combined", { logitBias: { 4: -Infinity }, k: 2, p: 0.6 }, 0);
  expect(step.stages.map(({ name, keptCount }) => [name, keptCount])).toEqual([
    ["bias", 3],
    ["top-k", 2],
    ["top-p", 1],
  ]);
  expect([...step.order]).toEqual([1, 3, 0, 4, 2]);
  expect([...step.removedBy]).toEqual([2, 0, 255, 3, 1]);
  expect([...step.cumulative]).toEqual([0, expect.closeTo(2 / 3, 12), 0, 1, 0]);
  expect(step.modelEntropy).toBeCloseTo(1.8464393446710154, 12);
  expect(keptIds(step)).toEqual([step.id]);
});

test("text is folded or skipped, and an empty prompt is a newline", () => {
  expect(engine.step("“Zoë’s\u00a0cat”\r\n", ...SETTINGS)).toEqual(
    engine.step('"Zoe\'s cat"\n', ...SETTINGS),
  );
  const skipped = engine.step("a😀b", ...SETTINGS);
  expect(skipped.position).toBe(2);
  expect(skipped.notices).toEqual([expect.stringContaining("😀")]);
  expect(engine.logits("")).toEqual(engine.logits("\n"));
});

test("the vocabulary holds single characters and no control tokens", () => {
  expect(engine.vocabulary.join("")).toHaveLength(engine.vocabulary.length);
  expect(engine.vocabulary).toEqual(expect.arrayContaining([" ", "\n", "a"]));
});

test("a model loads from bytes, a file and a server", async () => {
  const path = inProject("dist/stories.gguf");
  const { server, origin } = await serveFolder(inProject("dist"));
  onTestFinished(() => server.close());
  for (const model of [readFileSync(path), pathToFileURL(path), new URL("stories.gguf", origin)]) {
    expect((await load({ model })).logits(PROMPT)).toEqual(engine.logits(PROMPT));
  }
  await expect(load({ model: `${origin}/none.gguf` })).rejects.toThrow(/none\.gguf.*404/);
  await expect(load({ model: `${origin}/index.html` })).rejects.toThrow("HTML page");
  await expect(load({ model: 5 })).rejects.toThrow("model must be a Uint8Array or a URL; got 5");
});

test("bytes of over 1 GB are judged by their start, and not copied first", async () => {
  const model = new Uint8Array(2 ** 30 + 1);
  const before = process.memoryUsage().arrayBuffers;
  await expect(load({ model })).rejects.toThrow("GGUF");
  expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(2 ** 29);
});

test("a beam of one is greedy, and eight beams are distinct and ranked", () => {
  expect(engine.beamSearch(PROMPT, 1, 40).beams[0].text).toBe(
    engine.generate(PROMPT, "greedy", {}, 0, 40).text,
  );
  const { beams } = engine.beamSearch(PROMPT, 8, 10);
  expect(new Set(beams.map(({ text }) => text)).size).toBe(8);
  expect(beams).toEqual(beams.toSorted((a, b) => b.score - a.score));
});
