// tests/trainer checks the gradients, and tests/browser/same-bits.test.js the bytes.

import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { count, load, train } from "../support/engine.js";
import { readText } from "../support/files.js";

const sample = (name) => readText(`models/texts/${name}.txt`);
const TEXT = sample("stories").slice(0, 20_000);
const SMALL = { steps: 60, width: 32, layers: 1, window: 16, seed: 3 };
const heard = [];
const trained = await train(TEXT, { ...SMALL, onProgress: (each) => heard.push(each) });
const engine = await load({ model: trained.model });
const last = trained.checkpoints.at(-1);

// The held-out tenth, in windows of which the second half counts.
const PASSAGES = Array.from({ length: 250 }, (_, i) => TEXT.substr(18_000 - 9 + 8 * i, 17));
const bitsOf = (model) =>
  PASSAGES.reduce((sum, each) => sum + Math.log2(model.score(each, 9).perplexity), 0) / 250;

test("the default network has 115,136 weights for 65 characters", async () => {
  const letters = Array.from({ length: 64 }, (_, i) => String.fromCharCode(33 + i)).join("");
  expect((await train(letters.repeat(10), { steps: 0 })).weights).toBe(115_136);
});

test("it learns, and the curve says what the engine then measures", () => {
  expect(trained.checkpoints.map(({ step }) => step)).toEqual([0, 10, 20, 50, 60]);
  expect(last.unseen).toBeLessThan(trained.baselines.counts[0]);
  expect(last.unseen).toBeCloseTo(bitsOf(engine), 4);
  expect(last.sample).toBe(engine.generate("", "temperature", { temperature: 1 }, 3, 80).text);
  const { context, token } = trained.probe;
  expect(TEXT.slice(17_990)).toContain(context + token);
  const chances = engine.step(context, "greedy", {}, 0).modelProbabilities;
  expect(last.chance).toBe(chances[engine.vocabulary.indexOf(token)]);
  expect(trained.sha256).toBe(createHash("sha256").update(trained.model).digest("hex"));
});

test("the baselines are counts of the seen text, on the same passages", async () => {
  const counts = await count(TEXT.slice(0, 18_000), { smoothing: "interpolated" });
  expect(counts.vocabulary).toEqual(engine.vocabulary);
  expect(trained.baselines.guessing).toBeCloseTo(Math.log2(engine.vocabulary.length), 12);
  for (const context of [0, 3, 8]) {
    const expected = bitsOf(counts.counts.with({ context }));
    expect(trained.baselines.counts[context]).toBeCloseTo(expected, 9);
  }
});

test("onProgress hears of each step", () => {
  expect(heard.map(({ loss }) => loss)).toEqual([...trained.losses]);
  expect(heard.at(-1)).toMatchObject({ step: 60, steps: 60, checkpoint: last });
});

test("a longer training passes through the same models, and another seed does not", async () => {
  const hashOf = async (options) => (await train(TEXT, { ...SMALL, steps: 10, ...options })).sha256;
  expect(await hashOf({ rounds: 3, until: 20 })).toBe(await hashOf({ rounds: 2 }));
  expect(await hashOf({ seed: "3" })).toBe(await hashOf({ until: 10 }));
  expect(await hashOf({ seed: 4 })).not.toBe(await hashOf({}));
});

test("a short text is overfitted, and a long one is not", async () => {
  const short = await train(TEXT.slice(0, 700), { ...SMALL, steps: 300 });
  const best = short.checkpoints.toSorted((a, b) => a.unseen - b.unseen)[0];
  expect([short.overfitsAfter, trained.overfitsAfter]).toEqual([best.step, null]);
  expect(best.step).toBeLessThan(300);
});

test("a later round is judged only at its end, since it raises the loss for a while", async () => {
  const after = (until) => train(TEXT.slice(0, 700), { ...SMALL, steps: 200, until });
  expect((await after(300)).overfitsAfter).toBeNull();
  expect([50, 100, 150, 200]).toContain((await after(400)).overfitsAfter);
});

test("any script trains: thousands of Han characters, emoji, and GGUF's sign for a space", async () => {
  const han = Array.from({ length: 3000 }, (_, i) => String.fromCodePoint(0x4e00 + i));
  const { model } = await train(`${han.join("")}😀\u2581 \0`, { ...SMALL, width: 16, steps: 1 });
  expect((await load({ model })).vocabulary).toEqual(["\0", "\n", " ", ...han, "😀"]);
});

test("it can be aborted", async () => {
  const stopper = new AbortController();
  const options = { ...SMALL, signal: stopper.signal, onProgress: () => stopper.abort("enough") };
  await expect(train(TEXT, options)).rejects.toBe("enough");
});

test("too short a text says how much is needed", async () => {
  await expect(train("Hello.")).rejects.toThrow(
    "has 6 characters, and training needs at least 640",
  );
});

test.each([
  { steps: -1 },
  { steps: 1.5 },
  { seed: -1 },
  { width: 24 },
  { width: 272 },
  { layers: 0 },
  { window: 7 },
  { window: "64" },
  { rounds: 0 },
  { until: -1 },
  { onProgress: 1 },
])("%j is refused", async (options) => {
  const [field] = Object.keys(options);
  await expect(train(TEXT, options)).rejects.toMatchObject({ code: "mustBe", field });
});
