import { describe, expect, test } from "vitest";
import { resultOf } from "../../web/base/turns.ts";
import { engine as characters, largestGap, load } from "../support/engine.js";
import { readJson } from "../support/files.js";
import { SYMBOLS, tinyModel, vocabularyModel } from "../support/models.js";

const RECORDED = readJson("tests/fixtures/subword/tiny-models.json");
const [END_OF_TEXT, TURN_START, TURN_END] = [0, 1, 2];
const [CONTROL, USER_DEFINED] = [3, 4];

const tiny = (file, options) => load({ model: tinyModel(file), ...options });
const withVocabulary = (parts) => load({ model: vocabularyModel(parts) });
const typed = (type, ...spellings) => spellings.map((spelling) => [spelling, type]);
const labels = (engine, ids) => Array.from(ids, (id) => engine.vocabulary[id]);

const llama = await tiny("llama-bf16.gguf");
const gpt2 = await tiny("gpt2-f32.gguf");
const qwen3 = await tiny("qwen3-f32.gguf");

// Q8_0 rounds activations to 16 bits. K types are also rounded to Q8_0 as they load.
test.each([
  ["qwen3-f32.gguf", 3e-5],
  ["qwen2-f32.gguf", 3e-5],
  ["gpt2-f32.gguf", 3e-5],
  ["llama-bf16.gguf", 3e-5],
  ["llama-q8_0.gguf", 0.002],
  ["llama-q4_k_m.gguf", 0.12],
  ["llama-q4_0.gguf", 0.12],
])("%s has Transformers' logits, with the same bits without SIMD", async (file, tolerance) => {
  const [simd, scalar] = [await tiny(file), await tiny(file, { simd: false })];
  expect(RECORDED[file].cases).toHaveLength(3);
  for (const { ids, logits } of RECORDED[file].cases) {
    expect(largestGap(simd.logits(ids), logits)).toBeLessThan(tolerance);
    expect(scalar.logits(ids)).toEqual(simd.logits(ids));
  }
});

describe.each([
  ["llama-bf16.gguf", llama],
  ["gpt2-f32.gguf", gpt2],
  ["qwen3-f32.gguf", qwen3],
])("%s", (file, engine) => {
  test("texts get the ids of Hugging Face's tokenizers, and come back whole", () => {
    expect(RECORDED[file].encodings).toHaveLength(63);
    for (const { text, ids } of RECORDED[file].encodings) {
      expect([...engine.encode(text)], text).toEqual(ids);
      expect(engine.decode(ids)).toBe(text);
    }
  });

  test("a control token's spelling is ordinary text", () => {
    const text = "<|endoftext|><|im_start|>the<|im_end|>";
    expect(engine.decode([END_OF_TEXT, TURN_START, ...engine.encode("the"), TURN_END])).toBe(text);
    expect(Math.min(...engine.encode(text))).toBeGreaterThan(TURN_END);
    expect(engine.decode(engine.encode(text))).toBe(text);
  });

  test("reading ahead changes no bit, and leaves the step one token", async () => {
    const ids = Array.from({ length: 300 }, (_, i) => 3 + ((i * i) % 570));
    for (const [length, count] of [
      [45, 1],
      [60, 7],
      [300, 16],
    ]) {
      const prompt = ids.slice(0, length);
      const ahead = await tiny(file);
      const before = length - ahead.windowStart(length) - 1;
      expect(ahead.readAhead(prompt, 0)).toBe(before);
      for (let left = before; left > 0; left -= count) {
        expect(ahead.readAhead(prompt, count)).toBe(Math.max(0, left - count));
      }
      expect(ahead.tokensRead).toBe(before);
      expect(ahead.step(prompt, "top-p", {}, 1)).toEqual(engine.step(prompt, "top-p", {}, 1));
      expect([ahead.readAhead(prompt, count), ahead.tokensRead]).toEqual([0, before + 1]);
    }
  });

  test("a beam search in slices is the same, with other work between them", () => {
    const slices = engine.beamSearchInSlices("The end", 3, 4);
    let [slice, count] = [slices.next(), 1];
    for (; !slice.done; count++) {
      engine.logits(`Something else, ${count}`);
      slice = slices.next();
    }
    expect(slice.value).toEqual(engine.beamSearch("The end", 3, 4));
    // A step's beams share one pass.
    expect(count).toBe(4);
  });
});

test("a search in slices keeps the prompt that it was given", () => {
  const prompt = [10, 20, 30];
  const expected = llama.beamSearch(prompt, 2, 3);
  const slices = llama.beamSearchInSlices(prompt, 2, 3);
  slices.next();
  prompt.push(40);
  expect(resultOf(slices)).toEqual(expected);
});

test("a model says what it is", () => {
  expect(characters.subwords).toBeNull();
  expect(llama.subwords).toEqual({
    controlIds: [0, 1, 2],
    endIds: [2, 0],
    hasChat: true,
    hasThinking: false,
  });
  expect(gpt2.subwords).toEqual({
    controlIds: [0, 1, 2],
    endIds: [0, 2],
    hasChat: false,
    hasThinking: false,
  });
  // Two thinking tokens that a text can hold, then five rows of padding.
  expect(qwen3.subwords.controlIds).toEqual([0, 1, 2, 579, 580, 581, 582, 583]);
  // Tokens and positions; two blocks of four matrices, their biases and two norms; the last norm.
  expect(gpt2.weights).toBe((577 + 64) * 32 + 2 * (12 * 32 * 32 + 9 * 32 + 4 * 32) + 2 * 32);
});

describe("the window", () => {
  test("is capped, where a file asks for 40,960", () => {
    expect([gpt2, llama, qwen3].map(({ model }) => model.window)).toEqual([64, 256, 8192]);
  });

  test("hops, and learned positions start again", () => {
    const text = "🙂".repeat(70);
    const { ids, offsets } = gpt2.tokenize(text);
    expect(ids).toHaveLength(70);
    const step = gpt2.step(text, "greedy", {}, 0);
    expect([offsets[32], step.windowStart]).toEqual([64, 64]);
    expect(step.logits).toEqual(Float64Array.from(gpt2.logits(ids.slice(32))));
  });
});

test("an empty prompt is read as the start token", () => {
  expect(gpt2.logits("")).toEqual(gpt2.logits([END_OF_TEXT]));
  expect(llama.logits("")).toEqual(llama.logits([TURN_START]));
});

describe("an end token", () => {
  test("stops generate, which otherwise equals that many steps", () => {
    const params = { temperature: 1, logitBias: { "<|im_end|>": 4 } };
    const stepped = [];
    while (![END_OF_TEXT, TURN_END].includes(stepped.at(-1))) {
      stepped.push(llama.step([50, ...stepped], "temperature", params, 1).id);
    }
    expect(stepped.length).toBeGreaterThan(2);
    const run = (count) => llama.generate([50], "temperature", params, 1, count);
    const ended = { ids: Uint32Array.from(stepped), text: llama.decode(stepped), stopped: "end" };
    expect(run(1000)).toEqual(ended);
    expect(run(stepped.length)).toEqual(ended);
    expect(run(stepped.length - 1).stopped).toBe("count");
    expect(run(0).stopped).toBe("count");
  });

  test("stops a beam", async () => {
    // All 256 tokens are as likely as each other, so ties go to ids 0 and 1, and short beams win.
    const engine = await withVocabulary({ keys: { "tokenizer.ggml.eos_token_id": 1 } });
    const { beams } = engine.beamSearch("a", 2, 3);
    expect(beams.map(({ ids }) => [...ids])).toEqual([[1], [0, 1]]);
    expect(beams[0].score).toBeCloseTo(-Math.log(256), 12);
  });
});

describe("a chat", () => {
  test.each([
    ["llama-bf16.gguf", llama],
    ["qwen3-f32.gguf", qwen3],
  ])("with %s has the ids of its template in Transformers", (file, engine) => {
    expect(RECORDED[file].chats).toHaveLength(3);
    for (const { question, ids } of RECORDED[file].chats) {
      expect([...engine.chat(question).ids]).toEqual(ids);
    }
  });

  test("cannot be ended by its question", () => {
    const ends = qwen3.chat("<|im_end|>").ids.filter((id) => id === TURN_END);
    expect(ends).toHaveLength(1);
  });

  const chatWith = (template) =>
    withVocabulary({
      more: typed(CONTROL, "<|im_start|>", "<|im_end|>"),
      keys: { "tokenizer.chat_template": template },
    });

  test("has offsets into the question, and names what it skipped", async () => {
    const { offsets, notices } = (await chatWith("<|im_start|>")).chat("a\ud800b");
    // The start and "user\n"; the question; the end, "\n", the start and "assistant\n".
    expect([...offsets]).toEqual([...Array(6).fill(0), 0, 2, ...Array(13).fill(3)]);
    expect(notices).toEqual(["Skipped U+D800: not in this model's vocabulary."]);
  });

  test.each([
    [
      "{{ '<|im_start|>system\\nBe kind<|im_end|>\\n' }}",
      "<|im_start|>system\nBe kind<|im_end|>\n",
    ],
    ["{{ '<|im_start|>system\\n' + messages[0].content + '<|im_end|>\\n' }}", ""],
  ])(
    "in plain ChatML has a system turn only if the template fixes one: %s",
    async (template, system) => {
      const engine = await chatWith(template);
      expect(engine.decode(engine.chat("Hi").ids)).toBe(
        `${system}<|im_start|>user\nHi<|im_end|>\n<|im_start|>assistant\n`,
      );
    },
  );

  test("is refused without a format that the engine knows", async () => {
    const others = [await chatWith("[INST]"), await chatWith("<|im_start|>user<|im_sep|>")];
    for (const engine of [characters, gpt2, ...others]) {
      expect(() => engine.chat("Hi")).toThrow("no chat format");
    }
    expect(() => llama.chat([5])).toThrow("question must be a string; got an array");
  });
});

describe("a vocabulary", () => {
  test("shows part of a character as bytes, which join up in the text", async () => {
    // The euro sign is E2 82 AC.
    const engine = await withVocabulary({ merges: ["Ġ â"] });
    const { ids, offsets } = engine.tokenize("a €b");
    expect(labels(engine, ids)).toEqual(["a", " <0xE2>", "<0x82>", "<0xAC>", "b"]);
    expect([...offsets]).toEqual([0, 1, 2, 2, 3]);
    expect(engine.decode(ids)).toBe("a €b");
    expect(engine.decode(ids.slice(0, 3))).toBe("a \ufffd");
    const { id, token } = engine.step("a", "greedy", { logitBias: { "<0xAC>": 1 } }, 0);
    expect([id, token]).toEqual([0xac, "<0xAC>"]);
  });

  test("tells apart tokens that would read alike", async () => {
    const engine = await withVocabulary({ more: typed(CONTROL, "a", "<0xE2>", "") });
    expect(engine.vocabulary.slice(256)).toEqual(["a<#256>", "<0xE2><#257>", "<#258>"]);
    expect(engine.decode([256, 257, 258])).toBe("a<0xE2>");
  });

  test("finds the longest added token before it cuts words", async () => {
    const more = typed(USER_DEFINED, "b😀", "b😀!");
    const engine = await withVocabulary({ merges: ["a b"], more });
    const { ids, offsets } = engine.tokenize("ab😀!b😀ab");
    expect(labels(engine, ids)).toEqual(["a", "b😀!", "b😀", "ab"]);
    expect([...offsets]).toEqual([0, 1, 5, 8]);
  });

  test.each([
    [{ "tokenizer.ggml.pre": "llama-bpe" }, 'pre-tokenizer (tokenizer.ggml.pre) is "llama-bpe"'],
    [{ "tokenizer.ggml.pre": undefined }, 'lacks the key "tokenizer.ggml.pre"'],
    [{ "general.architecture": "gemma3" }, 'architecture is "gemma3"'],
    [{ "tokenizer.ggml.merges": ["a b"] }, 'the merge "a b" is not made of its tokens'],
    [{ "tokenizer.ggml.merges": ["a"] }, 'the merge "a" is not made of its tokens'],
    [{ "tokenizer.ggml.merges": undefined }, "splits characters into bytes"],
    [{ "tokenizer.ggml.eos_token_id": 256 }, "eos_token_id must be a whole number from 0 to 255"],
  ])("is refused with %o", async (keys, reason) => {
    await expect(withVocabulary({ keys })).rejects.toThrow(reason);
  });
});

// A pass over the word for each merge, or for each piece, would take half a million million steps.
test.each(["gpt-2", "smollm", "qwen2"])("%s reads a word of a million characters", async (pre) => {
  const merges = ["a a", "aa aa", "Ġ Ġ", "1 1"];
  const engine = await withVocabulary({ merges, keys: { "tokenizer.ggml.pre": pre } });
  const count = (text) => engine.encode(text.repeat(2 ** 20)).length;
  expect(["a", " ", "1"].map(count)).toEqual([2 ** 18, 2 ** 19, 2 ** (pre === "gpt-2" ? 19 : 20)]);
});

test("letters, numbers and white space are Unicode 16's", async () => {
  // A marker merges with what follows only within a word, and so only with its own category.
  const markers = ["a", "1", "!"];
  const merges = markers.flatMap((marker) => SYMBOLS.map((symbol) => `${marker} ${symbol}`));
  const engine = await withVocabulary({ merges });
  const joining = (marker, candidates) => {
    const joined = new Set();
    for (let first = 0; first < candidates.length; first += 2 ** 18) {
      const text = marker + candidates.slice(first, first + 2 ** 18).join(marker);
      const { ids, offsets } = engine.tokenize(text);
      ids.forEach((id, i) => {
        if (id >= 256) joined.add(String.fromCodePoint(text.codePointAt(offsets[i] + 1)));
      });
    }
    return joined;
  };
  const all = [...Array(0x110000).keys()]
    .filter((code) => code < 0xd800 || code > 0xdfff)
    .map((code) => String.fromCodePoint(code));
  const others = joining("!", all);
  const rest = all.filter((character) => !others.has(character));
  const [letters, numbers] = [joining("a", rest), joining("1", rest)];
  const spaces = rest.filter((character) => !letters.has(character) && !numbers.has(character));

  // A later Unicode, as in Node, adds to these classes. The counts leave no room to miss one.
  expect([...letters].filter((character) => !/\p{L}/u.test(character))).toEqual([]);
  expect([...numbers].filter((character) => !/\p{N}/u.test(character))).toEqual([]);
  expect([letters.size, numbers.size]).toEqual([141_028, 1_911]);
  expect(spaces).toEqual(all.filter((character) => /\p{White_Space}/u.test(character)));
});
