// DRY as llama.cpp has it, and what the engine keeps of a text between steps.

import * as fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { resultOf } from "../../web/base/turns.ts";
import { engine, load } from "../support/engine.js";
import { readVectors } from "../support/files.js";
import { realModel } from "../support/models.js";

const LLAMA = { runtime: "llama-cpp", dryMultiplier: 0.8 };

describe("with SmolLM2's vocabulary", { tags: "full" }, () => {
  let smol;
  beforeAll(async () => {
    smol = await load({ model: realModel("smollm2-135m-instruct") });
  });

  test("it subtracts what llama.cpp build 8646 does", () => {
    const zeros = new Float32Array(smol.vocabulary.length);
    for (const { text, params, penalties } of readVectors("llama-cpp-dry")) {
      const history = smol.encode(text);
      const { stages } = smol.sample(zeros, "greedy", { ...LLAMA, ...params }, 0, { history });
      const [{ used }] = stages;
      const lowered = [...new Set(history)].filter((id) => used.logitsAfter[id] !== 0);
      const shares = lowered.map((id) => [id, -used.logitsAfter[id] / penalties[id]]);
      const whole = Object.keys(penalties).map((id) => [id, expect.closeTo(1, 4)]);
      expect(Object.fromEntries(shares), text).toEqual(Object.fromEntries(whole));
    }
  });

  test("a form's next line is spared, since a colon breaks the repeat", () => {
    const [form, ada] = [`${"Name: Ada\n".repeat(3)}Name:`, smol.vocabulary.indexOf(" Ada")];
    const chanceOf = (params) => smol.step(form, "combined", params, 0).probabilities[ada];
    expect(chanceOf(LLAMA)).toBe(chanceOf({}));
    // llama.cpp's server gives 0.642 with this file. It rounds activations to 8 bits, and we do not.
    // Transformers gives 0.688 with the published weights.
    expect(Math.abs(chanceOf(LLAMA) - 0.688)).toBeLessThan(0.02);
    expect(Math.abs(chanceOf(LLAMA) - 0.642)).toBeLessThan(0.04);
    expect(chanceOf({ ...LLAMA, dryBreakers: [] })).toBeLessThan(1e-9);
    expect(chanceOf({ dryMultiplier: 0.8 })).toBeLessThan(1e-9);
  });
});

const lengthOfT = (prompt, params) =>
  engine.step(prompt, "greedy", { dryMultiplier: 1, ...params }, 0).stages[0].used.lengths[
    engine.vocabulary.indexOf("t")
  ];

test.each([
  [{}, 0],
  [{ dryWindow: 1000 }, 4],
  [{ dryWindow: -1 }, 4],
  [LLAMA, 4],
  [{ ...LLAMA, dryWindow: 64 }, 0],
])("under %o, a repeat from 300 characters back counts as %d", (params, length) => {
  expect(lengthOfT(`a cat${"z".repeat(300)}a ca`, params)).toBe(length);
  const window = params.dryWindow ?? (params.runtime ? -1 : 64);
  const { lookback } = engine.check("greedy", { dryMultiplier: 1, ...params });
  expect(lookback).toBe(window < 0 ? Infinity : window);
});

test.each([
  [{ ...LLAMA, dryBreakers: ["big"] }, 3],
  [{ dryBreakers: ["big"], dryBreakerSpan: 3 }, 3],
  [{ dryBreakers: ["big"], dryBreakerSpan: 2 }, 8],
  [{ ...LLAMA, dryBreakers: ["bit", "g雪"] }, 8],
])("under %o, a breaker that spans characters leaves %d", (params, length) => {
  expect(lengthOfT("a big cat,a big ca", params)).toBe(length);
});

test("a model's breakers are named by text", () => {
  const lengthOf = (dryBreakers) => lengthOfT("a cat, a ca", { dryBreakers });
  expect([lengthOf([]), lengthOf([" "])]).toEqual([4, 2]);
  expect(() => lengthOf(["雪"])).toThrow(
    'dryBreakers must be texts that some token holds; got "雪".',
  );
});

test("logits of another vocabulary have no breakers but their ids", () => {
  const history = [0, 1, 2, 0, 1];
  const sample = (more) =>
    engine.sample([0, 0, 0], "greedy", { ...LLAMA, ...more }, 0, { history });
  expect([...sample({}).stages[0].used.lengths]).toEqual([0, 0, 2]);
  expect(() => sample({ dryBreakers: [":"] })).toThrow("dryBreakers must be ids");
});

/** The longest ending of the text that each id has followed, straight from the rule. */
function lengthsByRule(text, size) {
  const lengths = Array(size).fill(0);
  text.forEach((id, next) => {
    let length = 0;
    while (length < next && text[next - 1 - length] === text.at(-1 - length)) length++;
    lengths[id] = Math.max(lengths[id], length);
  });
  return lengths;
}

test("a text that is changed in place gives what a fresh one gives", () => {
  const unit = fc.array(fc.nat(2), { minLength: 1, maxLength: 4 });
  const loop = fc.tuple(unit, fc.nat(9)).map(([ids, more]) => Array(more + 1).fill(ids));
  const edit = fc.record({ back: fc.oneof(fc.constant(0), fc.nat(12)), loop });
  const logits = [0, 0, 0, 0];
  const params = { dryMultiplier: 1, dryBase: 1.01, dryWindow: -1, noRepeatNgram: 4 };
  const counting = { runtime: "vllm", frequencyPenalty: 1, promptLength: 7 };
  const check = (edits) => {
    const [buffer, text] = [new Uint32Array(2000), []];
    for (const { back, loop } of edits) {
      text.length = Math.max(0, text.length - back);
      for (const id of loop.flat()) {
        const unchanged = text.push(id) - 1;
        buffer[unchanged] = id;
        const history = buffer.subarray(0, text.length);
        const sample = (given, options) => engine.sample(logits, "greedy", given, 0, options);
        const kept = sample(params, { history, unchanged });
        expect([...kept.stages[1].used.lengths]).toEqual(lengthsByRule(text, 4));
        const fresh = sample(params, { history: text });
        expect(`${kept.probabilities} ${kept.removedBy}`).toBe(
          `${fresh.probabilities} ${fresh.removedBy}`,
        );
        const counts = (options) => String(sample(counting, options).stages[0].used.counts);
        expect(counts({ history, unchanged })).toBe(counts({ history: text }));
      }
    }
  };
  fc.assert(fc.property(fc.array(edit, { minLength: 12, maxLength: 20 }), check), { numRuns: 20 });
});

test("more texts than the engine keeps can take turns, and a bad id does no harm", () => {
  const texts = Array.from({ length: 40 }, (_, i) => Uint32Array.of(i % 3, (i >> 2) % 3, 0));
  const countsOf = (history, unchanged) =>
    engine.sample([0, 0, 0], "greedy", { frequencyPenalty: 1 }, 0, { history, unchanged }).stages[0]
      .used.counts;
  for (const unchanged of [0, 2, 3]) {
    for (const text of texts) expect(countsOf(text, unchanged)).toEqual(countsOf(text));
  }
  const text = texts.at(-1).fill(7, 2);
  expect(() => countsOf(text, 2)).toThrow("Each id in history must be");
  expect(countsOf(text.fill(1, 2), 2)).toEqual(countsOf(text));
  expect(() => countsOf(text, 4)).toThrow("unchanged must be a whole number from 0 to 3");
});

test.each([
  { ...LLAMA, dryBreakers: [". ", "the"] },
  { noRepeatNgram: 6, pattern: "([a-z]+ ){200}" },
  { runtime: "vllm", frequencyPenalty: 0.05, promptLength: 5 },
])("under %o, whole runs equal their steps", (given) => {
  const params = { promptLength: 5, ...given };
  let text = "Once ";
  while (text.length < 305) text += engine.step(text, "greedy", params, 0).token;
  const draft = { ...engine, logits: (ids) => engine.logits(ids.subarray(-3)) };
  const guessed = resultOf(engine.speculateInSlices(draft, "Once ", "greedy", params, 0, 300));
  expect(guessed.rounds.length).toBeGreaterThan(70);
  expect(`Once ${guessed.text}`).toBe(text);
  expect(`Once ${engine.generate("Once ", "greedy", params, 0, 300).text}`).toBe(text);
});

test("searches in slices can take turns, and one that is closed leaves nothing behind", () => {
  const calls = ["One day", "The cat", "Tom"].map((prompt) => [prompt, 3, 9, LLAMA]);
  const searches = calls.map((call) => engine.beamSearchInSlices(...call));
  for (let i = 0; i < 4; i++) for (const search of searches) search.next();
  expect(searches.map(resultOf)).toEqual(calls.map((call) => engine.beamSearch(...call)));
  const prompt = engine.encode("a".repeat(100_000));
  const memoryAfter = (count) => {
    for (let i = 0; i < count; i++) for (const _ of engine.beamSearchInSlices(prompt, 2, 9)) break;
    return engine.memoryBytes;
  };
  expect(memoryAfter(1)).toBe(memoryAfter(50));
});

test("another vocabulary's breakers are the tokens that hold one", () => {
  const ids = (params) => [...engine.breakerIds(["a:", "b", "\n", "ab"], params)];
  expect(ids({ dryBreakers: ["a", "", 1] })).toEqual([1, 0, 3]);
  expect(ids({ runtime: "llama-cpp" })).toEqual([2, 0]);
  expect(ids({ runtime: "llama-cpp", dryBreakers: [] })).toEqual([]);
  expect(ids({})).toEqual([]);
});
