// Several texts in one pass, against the same texts one at a time in an engine of their own.

import { describe, expect, test } from "vitest";
import { resultOf } from "../../web/base/turns.ts";
import { count, engine, expectProbabilities, load } from "../support/engine.js";

const alone = await load();
const seedsTo = (length) => Array.from({ length }, (_, seed) => seed);
const STORY = "Once upon a time, there was a little girl who liked to sing. ";
const { window } = engine.model;

describe("generateMany", () => {
  test.each([
    ["more seeds than a pass takes", "The cat ", "temperature", { temperature: 1 }, 70, 12],
    ["an empty prompt", "", "top-p", {}, 6, 20],
    ["penalties", STORY, "top-k", { frequencyPenalty: 0.4, dryMultiplier: 1 }, 6, 30],
    ["noise, which differs by seed", STORY, "greedy", { logitNoise: 3 }, 6, 20],
    ["XTC, which differs by seed", STORY, "combined", { xtcProbability: 0.5, topK: 2 }, 12, 9],
    ["stop strings", STORY, "temperature", { stop: [" ", "."] }, 40, 30],
    ["a pattern", STORY, "temperature", { pattern: "(S?he|[A-Z][a-z]{2,4}) " }, 20, 30],
    ["an absorbed line feed", "The end.\r", "temperature", { logitBias: { "\n": 3 } }, 8, 5],
    ["hops of the window", STORY.repeat(99).slice(0, window - 9), "top-p", {}, 5, window / 2 + 20],
    ["no tokens", STORY, "top-p", {}, 3, 0],
  ])("gives what generate does: %s", (_, prompt, mode, params, runs, length) => {
    const seeds = [...seedsTo(runs), 2n ** 64n - 1n, "1"];
    const expected = seeds.map((seed) => alone.generate(prompt, mode, params, seed, length));
    expect(engine.generateMany(prompt, mode, params, seeds, length)).toEqual(expected);
  });

  test("works on counts, and takes a typed array or no seeds", async () => {
    const words = await count(`${STORY}The girl liked a cat who liked to run.`, { unit: "word" });
    const call = ["liked", "temperature", {}];
    const expected = seedsTo(5).map((seed) => words.generate(...call, seed, 9));
    expect(words.generateMany(...call, Uint32Array.from(seedsTo(5)), 9)).toEqual(expected);
    expect(words.generateMany(...call, [], 9)).toEqual([]);
  });

  test("reads each different text once", async () => {
    const fresh = await load();
    const runs = fresh.generateMany(STORY, "top-k", { k: 3 }, seedsTo(100), 10);
    const texts = new Set(runs.flatMap(({ text }) => seedsTo(10).map((n) => text.slice(0, n))));
    expect(texts.size).toBeGreaterThan(100);
    expect(fresh.tokensRead).toBe(STORY.length - 1 + texts.size);
  });

  test("in slices it is the same with other work between, and no slice is long", async () => {
    const fresh = await load();
    const call = [STORY.repeat(3), "temperature", { temperature: 1.5 }, seedsTo(40), 6];
    const slices = fresh.generateManyInSlices(...call);
    const progress = [];
    let slice;
    do {
      fresh.logits(`Something else, ${progress.length}`);
      const before = fresh.tokensRead;
      slice = slices.next();
      expect(fresh.tokensRead - before).toBeLessThanOrEqual(fresh.briefBatch);
      progress.push(slice.done ? 240 : slice.value);
    } while (!slice.done);
    expect(progress).toEqual(progress.toSorted((a, b) => a - b));
    expect(slice.value).toMatchObject(alone.generateMany(...call));
  });

  test("in slices it gives the model's own log probabilities", () => {
    const [run] = resultOf(engine.generateManyInSlices(STORY, "top-k", { k: 2 }, [7], 8));
    const expected = Array.from(run.ids, (id, i) => {
      const step = alone.step(STORY + run.text.slice(0, i), "greedy", {}, 0);
      return expect.closeTo(Math.log(step.modelProbabilities[id]), 12);
    });
    expect([...run.logProbabilities]).toEqual(expected);
  });

  test.each([
    [7, 1, /seeds must be an array/],
    [[1, -1], 1, /seed must be/],
    [seedsTo(10_001), 1, /length of seeds must be .* 10,?000/],
    [seedsTo(1000), 10_001, /count must be .* 10,?000/],
  ])("refuses bad seeds or too much work: %#", (seeds, length, words) => {
    expect(() => engine.generateMany("", "greedy", {}, seeds, length)).toThrow(words);
  });

  test("a run that fails leaves the cache sound", () => {
    const params = { noRepeatNgram: 1, temperature: 2 };
    const tooLong = engine.vocabulary.length + 1;
    expect(() => engine.generateMany("a", "combined", params, seedsTo(9), tooLong)).toThrow();
    const { text } = alone.generate("a", "combined", params, 3, 40);
    expect(engine.logits(`a${text}`)).toEqual(alone.logits(`a${text}`));
  });
});

describe("logitsMany", () => {
  test("gives what logits does, however the prompts overlap", async () => {
    const fresh = await load();
    // Twins, beginnings of one another, and forks from tokens that the same pass has yet to read.
    const endings = ["", "a", "b", "ab", "a", "abc", "abd", "ac", "abce", "b", "something new"];
    const long = STORY.repeat(99);
    const lengths = [0, 1, 126, 127, 128, window - 2, window - 1, window, window + 40];
    const prompts = lengths.flatMap((n) => endings.map((end) => long.slice(0, n) + end));
    const expected = prompts.map((prompt) => alone.logits(prompt));
    expect(fresh.logitsMany(prompts)).toEqual(expected);
    expect(fresh.logitsMany(prompts.toReversed())).toEqual(expected.toReversed());
  });

  test("reads a text's beginnings once, and equal texts once", async () => {
    const fresh = await load();
    fresh.logitsMany(seedsTo(20).flatMap((n) => [STORY.slice(0, n + 1), STORY.slice(0, n + 1)]));
    expect(fresh.tokensRead).toBe(20);
    fresh.logitsMany(["x", "xa", "xb", "xa"]);
    expect(fresh.tokensRead).toBe(23);
  });

  test("refuses what is no list of prompts", () => {
    expect(() => engine.logitsMany("abc")).toThrow(/prompts must be an array/);
    expect(() => engine.logitsMany([[9999]])).toThrow(/prompt/);
    expect(() => engine.logitsMany(Array(257).fill(""))).toThrow(/length of prompts/);
  });
});

describe("a large vocabulary", () => {
  const logits = Array.from({ length: 9000 }, (_, id) => 9 * Math.sin(id * id));
  const softmax = (all) => {
    const total = all.reduce((sum, logit) => sum + Math.exp(logit), 0);
    return all.map((logit) => Math.exp(logit) / total);
  };

  test("logits that change in place are ranked again", () => {
    const changing = [...logits];
    for (const id of [0, 8999, 8999]) {
      changing[id] += 20;
      const { modelProbabilities } = engine.sample(changing, "temperature", {}, 0);
      expectProbabilities(modelProbabilities, softmax(changing), 1e-12);
    }
  });

  test("the few survivors of a filter keep their places", () => {
    const least = logits.toSorted((a, b) => b - a)[4];
    const expected = softmax(logits.map((logit) => (logit < least ? -Infinity : logit)));
    expectProbabilities(engine.sample(logits, "top-k", { k: 5 }, 0).probabilities, expected, 1e-12);
  });

  test("draw gives a sample's numbers without its tables", () => {
    const call = [logits, "top-p", { temperature: 0.7 }, 5];
    const sample = engine.sample(...call, { position: 3 });
    const { id, u, position, low, high, margin, keptCount, entropy } = sample;
    for (const asked of [undefined, 17]) {
      expect(engine.draw(...call, { position: 3, id: asked })).toEqual({
        ...{ id, u, position, low, high, margin, keptCount, entropy },
        probability: sample.probabilities[asked ?? id],
        modelProbability: sample.modelProbabilities[asked ?? id],
      });
    }
    expect(() => engine.draw(...call, { id: 9000 })).toThrow(/id must be/);
    const patterned = [engine.logits(STORY), "temperature", { pattern: "[a-c]+" }, 5];
    const [{ used }] = engine.sample(...patterned).stages;
    expect(engine.draw(...patterned).thrownAway).toBe(used.thrownAway);
  });
});
