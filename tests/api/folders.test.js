// The reader of the files that Transformers saves, on tiny seeded models.

import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { largestGap, load } from "../support/engine.js";
import { readJson } from "../support/files.js";
import { changedFolder, inSafetensors, tinyFolder } from "../support/folders.js";
import { tinyModel } from "../support/models.js";

const RECORDED = readJson("tests/fixtures/hub/tiny-folders.json");
const [CONFIG, TOKENIZER, SETTINGS] = ["config.json", "tokenizer.json", "tokenizer_config.json"];
const [GENERATION, WEIGHTS] = ["generation_config.json", "model.safetensors"];
const [INDEX, SHARD] = ["model.safetensors.index.json", "model-00002-of-00002.safetensors"];
const JINJA = "chat_template.jinja";
const TEXT = "The cat sat";

const open = (name, changes, options) => load({ model: changedFolder(name, changes), ...options });
const textOf = (name, file) => readFileSync(`${tinyFolder(name)}/${file}`, "utf8");
const set = (values) => (object) => Object.assign(object, values);
const rename = (from, to) => (object) => {
  object[to] = object[from];
  delete object[from];
};

/** Sets a value at a path such as "model.dropout". */
const setAt = (path, value) => (object) => {
  const keys = path.match(/\w+/g);
  const last = keys.pop();
  keys.reduce((inner, key) => (inner[key] ??= {}), object)[last] = value;
};

describe.each(["llama", "gpt2", "qwen2", "qwen3"])("%s", async (name) => {
  const engine = await load({ model: tinyFolder(name) });
  const { cases, encodings, chats } = RECORDED[name];

  test("has Transformers' logits", () => {
    expect(cases).toHaveLength(3);
    for (const { text, logits } of cases)
      expect(largestGap(engine.logits(text), logits), text).toBeLessThan(3e-5);
  });

  test("has Transformers' ids, for texts and chats", () => {
    for (const { text, ids } of encodings) expect([...engine.encode(text)], text).toEqual(ids);
    expect(engine.subwords.hasChat).toBe(chats.length > 0);
    for (const { question, ids } of chats) expect([...engine.chat(question).ids]).toEqual(ids);
  });

  test("is near them in 8 bits", async () => {
    const rounded = await open(name, {}, { precision: "8-bit" });
    expect([engine.precision, rounded.precision]).toEqual(["published", "8-bit"]);
    expect(rounded.weightBits).toBe(8);
    const gap = largestGap(rounded.logits(cases[2].text), cases[2].logits);
    expect(gap).toBeGreaterThan(1e-3);
    expect(gap).toBeLessThan(0.5);
  });
});

test.each(["published", "8-bit"])("a folder has its GGUF file's bits: %s", async (precision) => {
  const folder = await open("llama", {}, { precision });
  const file = await load({ model: tinyModel("llama-bf16.gguf"), precision });
  expect([folder.precision, file.precision]).toEqual([precision, precision]);
  expect(folder.vocabulary).toEqual(file.vocabulary);
  expect(folder.logits(TEXT)).toEqual(file.logits(TEXT));
});

test("a file with nothing to round stays as published", async () => {
  const engine = await load({ model: tinyModel("llama-q8_0.gguf"), precision: "8-bit" });
  expect(engine.precision).toBe("published");
});

test("rows that no token owns are control tokens", async () => {
  const { vocabulary, subwords } = await open("qwen3");
  expect(vocabulary.slice(-6, -4)).toEqual(["</think>", "[PAD579]"]);
  expect(subwords.controlIds).toEqual([0, 1, 2, 579, 580, 581, 582, 583]);
});

test("a run ends as generation_config.json says, or else as config.json does", async () => {
  const endsOf = async (changes) => (await open("qwen3", changes)).subwords.endIds;
  expect(await endsOf({})).toEqual([2, 0]);
  expect(await endsOf({ [GENERATION]: null })).toEqual([2]);
  expect(await endsOf({ [GENERATION]: set({ eos_token_id: 50256 }) })).toEqual([]);
});

test("an empty text is read as generation_config.json's first token", async () => {
  const engine = await open("qwen3", { [GENERATION]: set({ bos_token_id: 7 }) });
  expect(engine.logits("")).toEqual(engine.logits([7]));
});

describe("other ways to say the same", () => {
  const withPrefix = (header) => {
    for (const name of Object.keys(header).filter((key) => key !== "__metadata__"))
      rename(name, `transformer.${name}`)(header);
  };
  const moveAdded = (settings) => {
    const { added_tokens } = JSON.parse(textOf("qwen3", TOKENIZER));
    settings.added_tokens_decoder = Object.fromEntries(added_tokens.map((each) => [each.id, each]));
  };
  const listTemplates = (settings) => {
    settings.chat_template = [
      { name: "tool_use", template: "{{ tools }}" },
      { name: "default", template: settings.chat_template },
    ];
  };
  const withoutEmbedding = (header) => delete header["model.embed_tokens.weight"];

  test.each([
    [
      "Notepad's marks",
      "llama",
      { [CONFIG]: `\uFEFF${textOf("llama", CONFIG)}`.replaceAll("\n", "\r\n") },
    ],
    ["Python's Infinity", "gpt2", { [SETTINGS]: '{"model_max_length": Infinity}' }],
    [
      "a key twice",
      "llama",
      { [CONFIG]: textOf("llama", CONFIG).replace("{", '{"hidden_size": 8,') },
    ],
    [
      "the old key for the rope",
      "llama",
      { [CONFIG]: set({ rope_parameters: undefined, rope_scaling: null, rope_theta: 1e5 }) },
    ],
    ["no head_dim", "llama", { [CONFIG]: set({ head_dim: undefined }) }],
    ["an idle sliding window", "qwen2", { [CONFIG]: set({ use_sliding_window: true }) }],
    ["an alias of n_embd", "gpt2", { [CONFIG]: rename("n_embd", "hidden_size") }],
    ["no optional file", "gpt2", { [SETTINGS]: null, [GENERATION]: null }],
    ["the tensors' prefix", "gpt2", { [WEIGHTS]: inSafetensors(withPrefix) }],
    ["only lm_head of a tied pair", "qwen3", { [WEIGHTS]: inSafetensors(withoutEmbedding) }],
    [
      "added tokens in the settings",
      "qwen3",
      { [TOKENIZER]: set({ added_tokens: [] }), [SETTINGS]: moveAdded },
    ],
    [
      "a template with Windows' line ends",
      "llama",
      { [JINJA]: textOf("llama", JINJA).replaceAll("\n", "\r\n") },
    ],
    ["a list of templates", "qwen3", { [SETTINGS]: listTemplates }],
    ["a template that its file replaces", "llama", { [SETTINGS]: set({ chat_template: "other" }) }],
  ])("%s", async (_, name, changes) => {
    const factsOf = (engine) => [
      engine.logits(`${TEXT}<think>`),
      engine.vocabulary,
      engine.subwords.hasChat && engine.chat(TEXT).ids,
    ];
    expect(factsOf(await open(name, changes))).toEqual(factsOf(await open(name)));
  });
});

test.each([
  ["llama", CONFIG, "hidden_act", "relu"],
  ["llama", CONFIG, "attention_bias", true],
  ["llama", CONFIG, "mlp_bias", true],
  ["llama", CONFIG, "is_causal", false],
  ["llama", CONFIG, "sliding_window", 8],
  ["llama", CONFIG, "partial_rotary_factor", 0.5],
  ["llama", CONFIG, "rope_parameters.rope_type", "llama3"],
  ["qwen2", CONFIG, "rope_scaling.type", "yarn"],
  ["qwen3", CONFIG, "layer_types[1]", "sliding_attention"],
  ["gpt2", CONFIG, "activation_function", "gelu"],
  ["gpt2", CONFIG, "scale_attn_weights", false],
  ["gpt2", CONFIG, "scale_attn_by_inverse_layer_idx", true],
  ["gpt2", CONFIG, "add_cross_attention", true],
  ["gpt2", TOKENIZER, "normalizer.type", "Lowercase"],
  ["gpt2", TOKENIZER, "pre_tokenizer.add_prefix_space", true],
  ["gpt2", TOKENIZER, "pre_tokenizer.use_regex", false],
  ["gpt2", TOKENIZER, "post_processor.type", "RobertaProcessing"],
  ["gpt2", TOKENIZER, "model.type", "WordPiece"],
  ["gpt2", TOKENIZER, "model.dropout", 0.1],
  ["gpt2", TOKENIZER, "model.ignore_merges", true],
  ["gpt2", TOKENIZER, "model.end_of_word_suffix", "</w>"],
  ["llama", TOKENIZER, "pre_tokenizer.pretokenizers[0].individual_digits", false],
  ["qwen3", TOKENIZER, "pre_tokenizer.pretokenizers[0].pattern.Regex", "[0-9]"],
  ["qwen3", TOKENIZER, "pre_tokenizer.pretokenizers[0].behavior", "Removed"],
  ["gpt2", SETTINGS, "add_prefix_space", true],
])("%s is refused if its %s sets %s to %j", async (name, file, path, value) => {
  await expect(open(name, { [file]: setAt(path, value) })).rejects.toThrow(
    `its ${file} sets ${path} to ${JSON.stringify(value)}, which is not supported`,
  );
});

describe("notices", () => {
  test.each([
    [TOKENIZER, "added_tokens[2].rstrip", true],
    [TOKENIZER, "model.unk_token", "!"],
    [TOKENIZER, "decoder.type", "Metaspace"],
    [SETTINGS, "add_bos_token", true],
    [SETTINGS, "add_eos_token", true],
    [SETTINGS, "pad_token", "!"],
    [SETTINGS, "clean_up_tokenization_spaces", true],
    [SETTINGS, "tokenizer_class", "Qwen2Tokenizer"],
  ])("one names %s's %s", async (file, path, value) => {
    const { notices } = await open("llama", { [file]: setAt(path, value) });
    expect(notices).toEqual([
      expect.stringContaining(
        `${file} sets ${path} to ${JSON.stringify(value)}. Tokenstep does not`,
      ),
    ]);
  });

  test("one names an added token that has no row", async () => {
    const add = ({ added_tokens }) => added_tokens.push({ id: 577, content: "[PAD]" });
    expect((await open("gpt2", { [TOKENIZER]: add })).notices).toEqual([
      expect.stringContaining('added_tokens[3].content to "[PAD]"'),
    ]);
  });

  test("one lists the settings for sampling, and a plain model has none", async () => {
    expect((await open("qwen3")).notices).toEqual([
      expect.stringContaining(`${GENERATION} has do_sample=true, temperature=0.6, top_k=20.`),
    ]);
    for (const name of ["llama", "gpt2", "qwen2"]) expect((await open(name)).notices).toEqual([]);
  });
});

describe("a refusal names its cause", () => {
  const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 9\n`;
  const PAGE = "<!DOCTYPE html><title>Sign in</title>";
  const NORM = "model.norm.weight";
  const inHeader = (edit) => ({ [WEIGHTS]: inSafetensors(edit) });
  const inNorm = (values) => inHeader((header) => set(values)(header[NORM]));
  const spoil = (name, word) =>
    inHeader((header, data) => data.writeUInt16LE(word, header[name].data_offsets[0]));
  const endWithToken = ({ post_processor }) => post_processor.single.reverse();

  test.each([
    ["has no config.json", "llama", { [CONFIG]: null }],
    ["has no tokenizer.json", "llama", { [TOKENIZER]: null, "vocab.json": "{}" }],
    ["does not read pytorch_model.bin", "llama", { [WEIGHTS]: null, "pytorch_model.bin": "PK" }],
    [`lacks ${SHARD}, which its index lists`, "qwen2", { [SHARD]: null }],
    [`${WEIGHTS} is a Git LFS pointer`, "llama", { [WEIGHTS]: POINTER }],
    [`${TOKENIZER} is a Git LFS pointer`, "llama", { [TOKENIZER]: POINTER }],
    [`${WEIGHTS} is an HTML page`, "llama", { [WEIGHTS]: PAGE }],
    [`${CONFIG} is an HTML page`, "llama", { [CONFIG]: PAGE }],
    [`${JINJA} is an HTML page`, "llama", { [JINJA]: PAGE }],
    ["is larger than 4 MB", "llama", { [CONFIG]: `{}${" ".repeat(2 ** 22)}` }],
    [`${WEIGHTS} is empty`, "llama", { [WEIGHTS]: "" }],
    [
      'is not a safetensors file: it starts with "GGUF',
      "llama",
      { [WEIGHTS]: tinyModel("gpt2-f32.gguf") },
    ],
    [
      `${WEIGHTS} is damaged: it is cut short`,
      "llama",
      { [WEIGHTS]: (bytes) => bytes.subarray(0, -1) },
    ],
    [
      `${SHARD} is damaged: it is cut short`,
      "qwen2",
      { [SHARD]: (bytes) => bytes.subarray(0, 99) },
    ],
    [
      `${TOKENIZER} is damaged: it is cut short`,
      "llama",
      { [TOKENIZER]: textOf("llama", TOKENIZER).slice(0, 300) },
    ],
    [
      "goes on after its last tensor",
      "llama",
      { [WEIGHTS]: (bytes) => Buffer.concat([bytes, bytes]) },
    ],
    ["its JSON has a mistake in line 3", "llama", { [CONFIG]: '{\n"a": 1,\n}' }],
    ["its JSON has a mistake in line 2", "llama", { [CONFIG]: "{}\n{}" }],
    ["is saved as UTF-16", "llama", { [CONFIG]: Buffer.from("\uFEFF{}", "utf16le") }],
    ["nests too deeply", "llama", { [CONFIG]: "[".repeat(1e5) }],
    ["too long values", "llama", { [CONFIG]: set({ note: "x".repeat(2 ** 19) }) }],
    ["is quantised", "llama", { [CONFIG]: set({ quantization_config: { quant_method: "awq" } }) }],
    ['its architecture is "gemma"', "llama", { [CONFIG]: set({ model_type: "gemma" }) }],
    ['config.json lacks the key "hidden_size"', "llama", { [CONFIG]: set({ hidden_size: null }) }],
    ['"hidden_size" has the wrong type', "llama", { [CONFIG]: set({ hidden_size: "64" }) }],
    [
      "n_layer must be a whole number from 1 to 128; got 0",
      "gpt2",
      { [CONFIG]: set({ n_layer: 0 }) },
    ],
    [
      "sets use_sliding_window to true",
      "qwen2",
      { [CONFIG]: set({ use_sliding_window: true, max_window_layers: 1 }) },
    ],
    [
      "should be 96 by 32, according to config.json",
      "qwen3",
      inHeader((header) => header["model.layers.0.mlp.up_proj.weight"].shape.reverse()),
    ],
    [
      "vocab_size in the model's config.json must be a whole number from 577 to",
      "llama",
      { [CONFIG]: set({ vocab_size: 500 }) },
    ],
    [
      "is not byte-level BPE",
      "llama",
      { [TOKENIZER]: set({ pre_tokenizer: { type: "Metaspace" } }) },
    ],
    ["sets post_processor.single to", "qwen2", { [TOKENIZER]: endWithToken }],
    [
      'the merge "no such" is not',
      "gpt2",
      { [TOKENIZER]: ({ model }) => model.merges.push("no such") },
    ],
    [
      "model.vocab.twin has the id of the token",
      "qwen3",
      { [TOKENIZER]: setAt("model.vocab.twin", 9) },
    ],
    [`"${NORM}" is stored as "F8_E4M3"`, "llama", inNorm({ dtype: "F8_E4M3" })],
    ["do not match its shape", "llama", inNorm({ dtype: "F16" })],
    ["its tensors overlap", "llama", inNorm({ data_offsets: [0, 256] })],
    [`lacks the tensor "${NORM}"`, "llama", inHeader((header) => delete header[NORM])],
    [
      'lacks the tensor "lm_head.weight"',
      "qwen2",
      { [CONFIG]: set({ tie_word_embeddings: false }) },
    ],
    [
      '"score.weight" is not part of the plain Llama',
      "llama",
      inHeader(rename("lm_head.weight", "score.weight")),
    ],
    ['"lm_head.weight" holds a NaN', "llama", spoil("lm_head.weight", 0x7fc0)],
    ["lm_head.weight differs from the embedding", "qwen3", spoil("lm_head.weight", 0)],
    [
      'to "../other.safetensors"',
      "qwen2",
      { [INDEX]: ({ weight_map }) => set({ [NORM]: "../other.safetensors" })(weight_map) },
    ],
  ])("%s", (message, name, changes) => expect(open(name, changes)).rejects.toThrow(message));
});

describe("memory is judged from config.json, before any other file", () => {
  const qwen3 = (hidden_size, intermediate_size, num_hidden_layers, precision) => {
    const heads = { num_attention_heads: 16, num_key_value_heads: 8, head_dim: 128 };
    const sizes = { hidden_size, intermediate_size, num_hidden_layers, vocab_size: 151936 };
    return open(
      "qwen3",
      { [CONFIG]: set({ ...heads, ...sizes }), [TOKENIZER]: null },
      { precision },
    );
  };
  const passes = "has no tokenizer.json";

  test("Qwen3-0.6B's shape fits as published", () =>
    expect(qwen3(1024, 3072, 28, "published")).rejects.toThrow(passes));

  // It has 1,720,574,976 weights, which take 2 bytes each, or 36 for each 32.
  test("Qwen3-1.7B's fits only in 8 bits, and the refusal says so", async () => {
    await expect(qwen3(2048, 6144, 28, "published")).rejects.toMatchObject({
      field: "precision",
      message: expect.stringMatching(/need 3441 MB .* limit is 2147 MB.* fit in 1936 MB .*"8-bit"/),
    });
    await expect(qwen3(2048, 6144, 28, "8-bit")).rejects.toThrow(passes);
  });

  test("a larger one fits in neither", () =>
    expect(qwen3(2560, 9728, 36, "published")).rejects.toThrow("even in 8 bits"));
});
