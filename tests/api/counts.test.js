// Count models as engines. tests/python/test_counting.py checks their numbers at large.

import { describe, expect, test } from "vitest";
import { count, engine, expectProbabilities } from "../support/engine.js";

const CATS = "the cat sat on the mat. the cat ate the rat, and the dog sat.\nthe end";
const words = await count(CATS, { unit: "word", context: 2 });

const chancesAfter = (model, prompt) =>
  Object.fromEntries(
    [...model.step(prompt, "temperature", {}, 0).modelProbabilities].flatMap((chance, id) =>
      chance > 0 ? [[model.vocabulary[id], Number(chance.toFixed(12))]] : [],
    ),
  );

describe("the probabilities", () => {
  test("are shares of what follows the longest ending that anything follows", () => {
    expect(chancesAfter(words, "on the cat")).toEqual({ ate: 0.5, sat: 0.5 });
    expect(words.counts.followers("rat cat")).toMatchObject({ context: 1, total: 2 });
    // The text ends with these two, so nothing follows them.
    expect(words.counts.followers("the end")).toMatchObject({ context: 0, total: 21 });
  });

  test("take k for each token, or Witten and Bell's weights", async () => {
    const added = await count("abab", { context: 1, smoothing: 0.5 });
    expectProbabilities(added.step("a", "greedy", {}, 0).modelProbabilities, [1 / 6, 5 / 6], 1e-15);
    // From 1/2: (2 + 2 x 1/2) / (4 + 2), and then for b (2 + 1/2) / (2 + 1).
    const blended = added.counts.with({ smoothing: "interpolated" });
    expect(chancesAfter(blended, "b").a).toBe(0.75);
    expect(chancesAfter(blended, "a").b).toBeCloseTo(2.5 / 3, 11);
  });

  test("are exact enough for top-p to stop at 9 of 10", async () => {
    const model = await count("aaaaaaaaab", { context: 0 });
    expect(model.step("", "top-p", { p: 0.9 }, 0).keptCount).toBe(1);
  });

  test("do not look past a token that the text lacks, and say so", () => {
    const step = words.step("the zebra cat", "greedy", {}, 0);
    expect(step.messages).toMatchObject([{ code: "notInCorpus", values: { token: '"zebra"' } }]);
    expect(step.windowStart).toBe("the zebra ".length);
    expect(words.counts.followers("the zebra").context).toBe(0);
    expect([...words.score("the cat zebra the").logProbabilities].map(Math.exp)).toEqual([
      expect.closeTo(2 / 6, 12),
      expect.closeTo(6 / 21, 12),
    ]);
  });
});

describe("words", () => {
  test.each([
    ["Don't stop, 2nd L’été!", ["!", ",", "2nd", "Don't", "L’été", "stop"]],
    ["我爱Python。\n\t好", ["\n", "Python", "。", "好", "我", "爱"]],
    ["हिन्दी में", ["में", "हिन्दी"]],
    ["a\u00a0b 😀😀", ["a", "b", "😀"]],
  ])("of %j", async (text, vocabulary) => {
    expect((await count(text, { unit: "word" })).vocabulary).toEqual(vocabulary);
  });

  test.each([
    CATS,
    '"Go," said Al. "No," said Bo, and left.',
    "¿Qué tal? Bien (muy bien), gracias.",
    "今天天气好，我们去 Paris 玩。",
  ])("get their spaces back: %j", async (text) => {
    const model = await count(text, { unit: "word" });
    expect(model.decode(model.encode(text))).toBe(text);
  });

  test("go on from a prompt with one space, typed or not", () => {
    const after = (prompt) => prompt + words.generate(prompt, "greedy", {}, 0, 3).text;
    expect(["ate the", "ate the "].map(after)).toEqual(Array(2).fill("ate the rat, and"));
    expect(words.beamSearch("ate the", 2, 3).beams[0].text).toBe(" rat, and");
    expect(words.counts.textsAfter("ate the", words.encode("rat,"))).toEqual([" rat", ","]);
  });

  test("are found though the keyboard's apostrophe is straight", async () => {
    const model = await count("I don’t know", { unit: "word" });
    expect(model.generate("I don't", "greedy", {}, 0, 1).text).toBe(" know");
  });

  test("meet stop strings across a space", () => {
    const run = words.generate("ate", "greedy", { stop: "and the" }, 0, 50);
    expect(run).toMatchObject({ text: " the rat, and the", stopped: "stop" });
  });

  test("fit a pattern only if whole words can finish it", async () => {
    const model = await count("ye ye ye yes no s", { unit: "word", context: 0 });
    const fitting = (pattern) => model.vocabulary.filter((_, id) => model.mask(pattern)[id]);
    expect(fitting("yes|no")).toEqual(["no", "yes"]);
    expect(fitting(" (yes sir|no)")).toEqual(["no"]);
    const run = model.generate("no", "greedy", { pattern: "[a-z]+" }, 0, 9);
    expect(run).toMatchObject({ text: " ye", stopped: "pattern" });
  });
});

test("it shows the first places that gave a count", () => {
  const [first, second, ...rest] = words.counts.places("the", words.vocabulary.indexOf("cat"), 5);
  expect(first).toMatchObject({ before: "", context: "the", token: " cat" });
  expect(Object.values(second).join("")).toBe(CATS);
  expect([second.before, rest]).toEqual(["the cat sat on the mat. ", []]);
});

test("a token is copied if it lies in a passage that the text has", () => {
  const copied = words.counts.copied("dog the cat ate the rat, sat");
  expect([...copied.marks]).toEqual([0, 1, 1, 1, 1, 1, 1, 0]);
  expect(copied).toMatchObject({ passage: 6, share: 0.75 });
});

test("engines of one text can be used in turn, even within a search or as a draft", async () => {
  const short = words.counts.with({ context: 0 });
  const slices = words.beamSearchInSlices("the", 3, 6);
  let next = slices.next();
  for (; !next.done; next = slices.next()) short.step("the", "greedy", {}, 0);
  const alone = await count(CATS, { unit: "word", context: 2 });
  expect(next.value).toEqual(alone.beamSearch("the", 3, 6));
  const expected = alone.generate("the", "greedy", {}, 0, 12).text;
  expect(words.speculate(short, "the", "greedy", {}, 0, 12).text).toBe(expected);
  expect(words.speculate(alone, "the", "greedy", {}, 0, 12).rounds[0].accepted).toBe(4);
  expect(words.model.sha256).toBe(alone.model.sha256);
  expect(short.model.sha256).not.toBe(alone.model.sha256);
});

test("a text gives the same model however it was saved, and wherever it is cut", async () => {
  const clean = "Qué día 😀\nmás largo\n".repeat(20_000);
  const saved = `\uFEFF${clean.normalize("NFD").replaceAll("\n", "\r\n")}`;
  const [a, b] = await Promise.all([clean, saved].map((text) => count(text, { unit: "word" })));
  expect([b.vocabulary, b.counts.length]).toEqual([a.vocabulary, 7 * 20_000]);
  expect(b.model.sha256).toBe(a.model.sha256);
});

test.each([
  ["", {}, "nothingToCount", "text"],
  ["  ", { unit: "word" }, "nothingToCount", "text"],
  [7, {}, "mustBe", "text"],
  ["a".repeat(16_000_001), {}, "corpusTooLong", "text"],
  ["a".repeat(10_001), { unit: "word" }, "wordTooLong", "text"],
  ["a", { unit: "letter" }, "mustBe", "unit"],
  ["a", { context: 9 }, "mustBe", "context"],
  ["a", { context: "2" }, "mustBe", "context"],
  ["a", { smoothing: -1 }, "mustBe", "smoothing"],
  ["a", { smoothing: Number.NaN }, "mustBe", "smoothing"],
  ["a", { contxt: 1 }, "mistypedKey", "options"],
])("bad input %# is refused", async (text, options, code, field) => {
  await expect(count(text, options)).rejects.toMatchObject({ code, field });
});

test("a refusal leaves it usable, and only a transformer has layers", () => {
  expect(() => words.counts.with({ context: -1 })).toThrow("from 0 to 8");
  expect(() => words.lens("the")).toThrow("no layers");
  expect(chancesAfter(words, "the dog")).toEqual({ sat: 1 });
  expect(engine.counts).toBeNull();
});
