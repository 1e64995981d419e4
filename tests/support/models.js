import { readFileSync } from "node:fs";
import { inProject, readJson } from "./files.js";

/** A file that `make model` writes. */
export const realModel = (name) => inProject(`downloads/${name}.gguf`);
export const tinyModel = (file) => readFileSync(inProject(`tests/fixtures/subword/${file}`));

/** A tiny model's engine that claims a real one's weights, so that it is worked in slices. */
export const asLarge = (engine) => Object.assign(engine, { weights: 135e6 });

const u32 = (number) => Buffer.from(Uint32Array.of(number).buffer);
const u64 = (number) => Buffer.from(BigUint64Array.of(BigInt(number)).buffer);
const text = (string) => Buffer.concat([u64(Buffer.byteLength(string)), Buffer.from(string)]);

const typeOf = (value) => u32({ boolean: 7, number: 12, string: 8, object: 9 }[typeof value]);

function bytesOf(value) {
  if (typeof value === "string") return text(value);
  if (typeof value === "boolean") return Buffer.of(value ? 1 : 0);
  if (typeof value === "number") return Buffer.from(Float64Array.of(value).buffer);
  return Buffer.concat([typeOf(value[0] ?? ""), u64(value.length), ...value.map(bytesOf)]);
}

const isVisible = (byte) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
const BYTES = [...Array(256).keys()];
const HIDDEN = BYTES.filter((byte) => !isVisible(byte));

/** GPT-2's spelling of each byte. */
export const SYMBOLS = BYTES.map((byte) =>
  String.fromCharCode(isVisible(byte) ? byte : 256 + HIDDEN.indexOf(byte)),
);

/**
 * A GGUF file for testing a vocabulary, whose weights are all 0. Its ids are the 256 bytes, the
 * results of `merges`, then `more` as [spelling, type]. A key set to undefined is left out.
 */
export function vocabularyModel({ merges = [], more = [], keys = {} } = {}) {
  const ordinary = [...SYMBOLS, ...merges.map((merge) => merge.replace(" ", ""))];
  const tokens = [...ordinary.map((spelling) => [spelling, 1]), ...more];
  const values = Object.entries({
    "general.architecture": "llama",
    "general.alignment": 1,
    "llama.embedding_length": 2,
    "llama.feed_forward_length": 2,
    "llama.block_count": 1,
    "llama.context_length": 64,
    "llama.attention.head_count": 1,
    "llama.attention.layer_norm_rms_epsilon": 1e-5,
    "tokenizer.ggml.model": "gpt2",
    "tokenizer.ggml.pre": "gpt-2",
    "tokenizer.ggml.tokens": tokens.map(([spelling]) => spelling),
    "tokenizer.ggml.token_type": tokens.map(([, type]) => type),
    "tokenizer.ggml.merges": merges,
    ...keys,
  }).filter(([, value]) => value !== undefined);
  const matrices = "attn_q attn_k attn_v attn_output ffn_gate ffn_up ffn_down".split(" ");
  const tensors = [
    ["token_embd", tokens.length],
    ...["output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"].map((name) => [name, 1]),
    ...matrices.map((name) => [`blk.0.${name}`, 2]),
  ];
  const parts = [Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(values.length)];
  for (const [key, value] of values) parts.push(text(key), typeOf(value), bytesOf(value));
  let size = 0;
  for (const [name, rows] of tensors) {
    parts.push(text(`${name}.weight`), u32(2), u64(2), u64(rows), u32(0), u64(size));
    size += rows * 2 * 4;
  }
  return Buffer.concat([...parts, Buffer.alloc(size)]);
}

export const CHAT_TEMPLATES = readJson("tests/fixtures/subword/chat-templates.json");

/** With the vocabulary under which those templates were recorded. */
export function chatModel(jinja, keys) {
  const { merges, controls, added } = CHAT_TEMPLATES;
  const idOf = (control) => 256 + merges.length + controls.indexOf(control);
  return vocabularyModel({
    merges,
    more: [...controls.map((text) => [text, 3]), ...added.map((text) => [text, 4])],
    keys: {
      "tokenizer.chat_template": jinja,
      "tokenizer.ggml.bos_token_id": idOf("<s>"),
      "tokenizer.ggml.eos_token_id": idOf("<|im_end|>"),
      ...keys,
    },
  });
}

/** As Qwen3, it thinks unless it is told not to. */
export const thinkingModel = () =>
  chatModel(CHAT_TEMPLATES.templates["a switch that is on"].jinja, {
    "general.name": "Thinker",
    "llama.context_length": 256,
  });
