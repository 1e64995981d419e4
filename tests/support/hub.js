import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeEach } from "vitest";
import { SYMBOLS } from "./models.js";
import { startHub } from "./stand-in-hub.js";

export { KNOWN, publishedModel } from "./stand-in-hub.js";

/** A folder's files, by name. */
export const filesOf = (folder) =>
  Object.fromEntries(readdirSync(folder).map((file) => [file, readFileSync(join(folder, file))]));

export const sha256Of = (bytes) => createHash("sha256").update(bytes).digest("hex");

function safetensorsOf(tensors) {
  const header = {};
  let end = 0;
  for (const [name, shape, bytes] of tensors) {
    header[name] = { dtype: "F32", shape, data_offsets: [end, end + bytes.length] };
    end += bytes.length;
  }
  const text = Buffer.from(JSON.stringify(header));
  const length = Buffer.from(BigUint64Array.of(BigInt(text.length)).buffer);
  return Buffer.concat([length, text, ...tensors.map(([, , bytes]) => bytes)]);
}

/** The files of a one-layer Llama of 600 KB, for tests of how files travel. Its weights mean nothing. */
export function madeUpFiles({ seed = 1, isSharded = false } = {}) {
  const width = 128;
  const layer = (names, shape) => names.map((name) => [`model.layers.0.${name}.weight`, shape]);
  const tensors = [
    ["model.embed_tokens.weight", [256, width]],
    ["model.norm.weight", [width]],
    ...layer(["input_layernorm", "post_attention_layernorm"], [width]),
    ...layer(
      ["q", "k", "v", "o"].map((name) => `self_attn.${name}_proj`),
      [width, width],
    ),
    ...layer(
      ["gate", "up", "down"].map((name) => `mlp.${name}_proj`),
      [width, width],
    ),
  ].map(([name, shape], index) => {
    const length = shape.reduce((a, b) => a * b);
    const weights = Float32Array.from({ length }, (_, i) => Math.sin(seed * i * i + index) / 4);
    return [name, shape, Buffer.from(weights.buffer)];
  });
  const byteLevel = { type: "ByteLevel", add_prefix_space: false, use_regex: true };
  const files = {
    "config.json": JSON.stringify({
      model_type: "llama",
      vocab_size: 256,
      hidden_size: width,
      intermediate_size: width,
      num_hidden_layers: 1,
      num_attention_heads: 4,
      max_position_embeddings: 64,
      tie_word_embeddings: true,
      bos_token_id: 0,
      eos_token_id: 0,
    }),
    "tokenizer.json": JSON.stringify({
      added_tokens: [],
      pre_tokenizer: byteLevel,
      decoder: byteLevel,
      model: {
        type: "BPE",
        vocab: Object.fromEntries(SYMBOLS.map((each, id) => [each, id])),
        merges: [],
      },
    }),
  };
  if (!isSharded) return { ...files, "model.safetensors": safetensorsOf(tensors) };
  const shards = [tensors.slice(0, 6), tensors.slice(6)].map((part, i) => [
    `model-0000${i + 1}-of-00002.safetensors`,
    part,
  ]);
  const places = shards.flatMap(([file, part]) => part.map(([name]) => [name, file]));
  return {
    ...files,
    "model.safetensors.index.json": JSON.stringify({ weight_map: Object.fromEntries(places) }),
    ...Object.fromEntries(shards.map(([file, part]) => [file, safetensorsOf(part)])),
  };
}

/** A stand-in hub for a test file. Each test starts with no fault and no requests. */
export async function useHub() {
  const hub = await startHub();
  beforeEach(() => void hub.reset());
  afterAll(hub.close);
  return hub;
}
