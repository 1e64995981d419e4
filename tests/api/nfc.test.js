// The expected texts are those of Hugging Face's tokenizers, whose NFC is Unicode 9's.

import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { load } from "../support/engine.js";
import { inProject, readJson } from "../support/files.js";
import { tinyModel } from "../support/models.js";

const RECORDED = readJson("tests/fixtures/subword/nfc.json");
const engine = await load({ model: inProject("tests/fixtures/hub/qwen3") });
const asRead = (text) => engine.decode(engine.encode(text));
const charactersFrom = (first, end) =>
  Array.from({ length: end - first }, (_, i) => String.fromCodePoint(first + i));

/** `decode` takes only so many ids, so the text may come in pieces. */
const digestOf = (...texts) =>
  createHash("sha256").update(texts.map(asRead).join("")).digest("hex");

test("mixes of letters, marks and Hangul are read in their normal form", () => {
  expect(RECORDED.mixes).toHaveLength(400);
  expect(RECORDED.mixes.map(([text]) => [text, asRead(text)])).toEqual(RECORDED.mixes);
});

test("every character and syllable is composed from its parts, unless NFC excludes it", () => {
  const wholes = RECORDED.wholes + charactersFrom(0xac00, 0xd7a4).join("");
  expect(digestOf(wholes.normalize("NFD"))).toBe(RECORDED.decomposed);
});

test("every character has its parts and its place among marks", { tags: "full" }, () => {
  const between = (...range) =>
    charactersFrom(...range)
      .map((each) => `\u0345${each}\u0334`)
      .join("");
  const digest = digestOf(between(0, 0xd800), between(0xe000, 0x20000), between(0x20000, 0x30000));
  expect(digest).toBe(RECORDED.betweenMarks);
});

test("offsets point into the text as it was typed", () => {
  const startsIn = ({ offsets }) => [...new Set(offsets)];
  // A letter in two parts, a syllable in three, and one character that becomes two.
  const text = "o\u0308\n\u1112\u1161\u11ab\n\u{1d15e}<think>1";
  expect(startsIn(engine.tokenize(text))).toEqual([0, 2, 3, 6, 7, 9, 16]);
  expect(asRead(text)).toBe("ö\n한\n\u{1d157}\u{1d165}<think>1");
  expect(startsIn(engine.chat("1o\u03082"))).toEqual([0, 1, 3, 4]);
  expect(engine.chat("o\u0308").ids).toEqual(engine.chat("ö").ids);
});

test("an added token is found first, so a mark after it changes nothing", () => {
  expect(asRead("<think>\u0338 >\u0338")).toBe("<think>\u0338 \u226f");
});

// Sorting by insertion would take twenty thousand million steps.
test("a letter may have 400,000 marks", () => {
  const count = 200_000;
  expect(asRead(`q${"\u0301\u0323".repeat(count)}`)).toBe(
    `q${"\u0323".repeat(count)}${"\u0301".repeat(count)}`,
  );
});

test("a GGUF file cannot ask for NFC, and its text stays as it is", async () => {
  const gguf = await load({ model: tinyModel("qwen3-f32.gguf") });
  expect(gguf.decode(gguf.encode("o\u0308"))).toBe("o\u0308");
});
