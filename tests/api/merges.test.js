// The reference is byte-pair encoding as Sennrich and others give it, on the file's own list.

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { engine as characters, count, load } from "../support/engine.js";
import { inProject, readJson } from "../support/files.js";
import { SYMBOLS, vocabularyModel } from "../support/models.js";

/** Joins the leftmost pair of the lowest rank, until none has a rank. */
function textbookMerges(symbols, ranks) {
  const [pieces, steps] = [[...symbols], []];
  for (;;) {
    const found = pieces.slice(1).map((right, at) => ranks.get(`${pieces[at]} ${right}`));
    const rank = Math.min(...found.filter(Boolean));
    if (rank === Infinity) return { pieces, steps };
    const at = found.indexOf(rank);
    const [left, right] = pieces.slice(at);
    steps.push({ rank, left, right, id: left + right, start: pieces.slice(0, at).join("").length });
    pieces.splice(at, 2, left + right);
  }
}

const ranksOf = (merges) => new Map(merges.map((merge, index) => [merge, index + 1]));

const spelled = (steps, tokens) =>
  steps.map(({ left, right, id, ...others }) => ({
    ...others,
    left: tokens[left],
    right: tokens[right],
    id: tokens[id],
  }));

test("every token of a tokenizer.json is built as the textbook builds it", async () => {
  const engine = await load({ model: inProject("tests/fixtures/hub/gpt2") });
  const { model, added_tokens: added } = readJson("tests/fixtures/hub/gpt2/tokenizer.json");
  const ranks = ranksOf(model.merges.map((merge) => [merge].flat().join(" ")));
  const tokens = Object.fromEntries(Object.entries(model.vocab).map(([token, id]) => [id, token]));
  const ordinary = Object.entries(model.vocab).filter(([, id]) => !added.some((a) => a.id === id));
  expect(ordinary.length).toBeGreaterThan(500);
  for (const [token, id] of ordinary) {
    const { byteIds, steps } = engine.merges(id);
    expect(Array.from(byteIds, (each) => tokens[each])).toEqual([...token]);
    expect(spelled(steps, tokens)).toEqual(textbookMerges(token, ranks).steps);
  }
});

test("a word's merges, in order, are those of its tokens", async () => {
  const merges = ["a a", "b a", "aa b", "a b", "aa aa", "ba ba", "ab a", "aab ba", "b b"];
  const tokens = [...SYMBOLS, ...merges.map((merge) => merge.replace(" ", ""))];
  const engine = await load({ model: vocabularyModel({ merges }) });
  const words = fc.string({ unit: fc.constantFrom("a", "b"), minLength: 1, maxLength: 14 });
  fc.assert(
    fc.property(words, (word) => {
      const { ids, offsets } = engine.tokenize(word);
      const { steps } = textbookMerges(word, ranksOf(merges));
      for (const [index, id] of ids.entries()) {
        const [from, to = word.length] = offsets.subarray(index);
        const own = steps.filter(({ start }) => start >= from && start < to);
        expect(spelled(engine.merges(id).steps, tokens)).toEqual(
          own.map((step) => ({ ...step, start: step.start - from })),
        );
      }
    }),
  );
  // "b a" comes first, so no text is ever cut into this one.
  expect(engine.merges(tokens.indexOf("aba"))).toBe(null);
});

test("a byte has no merges, and what is not built from bytes has none to show", async () => {
  const more = [
    ["<|endoftext|>", 3],
    ["<think>", 4],
  ];
  const engine = await load({ model: vocabularyModel({ merges: ["a b"], more }) });
  expect(engine.merges(0xc3)).toEqual({ byteIds: Uint32Array.of(0xc3), steps: [] });
  const others = [engine.merges(257), engine.merges(258), characters.merges(1)];
  expect([...others, (await count("a b", { unit: "word" })).merges(0)]).toEqual(
    Array(4).fill(null),
  );
  for (const id of [-1, 259, 1.5, "1"]) expect(() => engine.merges(id)).toThrow(/^id must be/);
});
