// Writes small valid models for the loader's fuzzer to start from. Usage: write_seeds FOLDER

#include <algorithm>
#include <fstream>
#include <iterator>

#include "../core/support/tiny_model.h"

namespace {

TinyModel with_subwords(TinyModel::Size size, const std::string& pre_tokenizer) {
  size.token_rows = 12;
  TinyModel model(size);
  model.values["tokenizer.ggml.model"] = gguf_string("gpt2");
  model.values["tokenizer.ggml.pre"] = gguf_string(pre_tokenizer);
  model.values["tokenizer.ggml.tokens"] = gguf_strings(
      {"<|im_start|>", "<|im_end|>", "<t>", "Ċ", "Ġ", "a", "b", "â", "Ģ", "Ļ", "ab", "Ġab"});
  model.values["tokenizer.ggml.token_type"] = gguf_i32s({3, 3, 4, 1, 1, 1, 1, 1, 1, 1, 1, 1});
  model.values["tokenizer.ggml.merges"] = gguf_strings({"a b", "Ġ ab"});
  model.values["tokenizer.ggml.eos_token_id"] = gguf_u32(1);
  model.values["tokenizer.chat_template"] = gguf_string("'<|im_start|>system\nab<|im_end|>'");
  return model;
}

TinyModel renamed(TinyModel model, const std::string& architecture) {
  std::map<std::string, std::string> values;
  for (const auto& [key, value] : model.values) {
    values[key.starts_with("llama.") ? architecture + key.substr(5) : key] = value;
  }
  values["general.architecture"] = gguf_string(architecture);
  model.values = values;
  return model;
}

TinyModel::Tensor floats(uint64_t rows, uint64_t columns) {
  return {{columns, rows}, kF32, std::string(4 * rows * columns, '>')};
}

TinyModel qwen3() {
  const TinyModel::Size size{
      .width = 4, .hidden = 2, .heads = 1, .key_value_heads = 1, .layers = 1, .type = kF16};
  TinyModel model = renamed(with_subwords(size, "qwen2"), "qwen3");
  model.values["qwen3.attention.key_length"] = gguf_u32(4);
  model.tensors["blk.0.attn_q_norm.weight"] = floats(1, 4);
  model.tensors["blk.0.attn_k_norm.weight"] = floats(1, 4);
  return model;
}

TinyModel gpt2() {
  const TinyModel::Size size{.width = 4, .hidden = 4, .layers = 1, .window = 6, .type = kF16};
  TinyModel model = renamed(with_subwords(size, "gpt-2"), "gpt2");
  model.values["gpt2.attention.layer_norm_epsilon"] = gguf_f32(1e-5F);
  for (const std::string name : {"attn_q", "attn_k", "attn_v", "ffn_gate"}) {
    model.tensors.erase("blk.0." + name + ".weight");
  }
  for (const std::string name : {"attn_norm", "attn_output", "ffn_norm", "ffn_up", "ffn_down"}) {
    model.tensors["blk.0." + name + ".bias"] = floats(1, 4);
  }
  model.tensors["blk.0.attn_qkv.weight"] = floats(12, 4);
  model.tensors["blk.0.attn_qkv.bias"] = floats(1, 12);
  model.tensors["output_norm.bias"] = floats(1, 4);
  model.tensors["position_embd.weight"] = floats(6, 4);
  return model;
}

// Its last matrix has rows of 256 weights, and bytes enough for them in any quantised type.
TinyModel quantised(uint32_t type) {
  const TinyModel::Size size{
      .width = 2, .hidden = 256, .heads = 1, .key_value_heads = 1, .layers = 1, .type = kF16};
  TinyModel model = with_subwords(size, "smollm");
  model.tensors["blk.0.ffn_down.weight"] = {{256, 2}, type, std::string(1024, '!')};
  return model;
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 2) return 1;
  const std::vector<TinyModel::Size> sizes{
      {.hidden = 32, .key_value_heads = 1, .layers = 1, .window = 8},
      {.width = 4, .hidden = 3, .layers = 2, .window = 5, .type = kF16},
      {.width = 2, .hidden = 1, .heads = 1, .key_value_heads = 1, .layers = 1, .type = kF32},
  };
  const auto write = [&](const std::string& name, const TinyModel& model) {
    std::ofstream file(arguments[1] + ("/seed-" + name), std::ios::binary);
    std::ranges::copy(model.bytes(), std::ostreambuf_iterator(file));
  };
  for (const TinyModel::Size& size : sizes) write(std::to_string(size.type), TinyModel(size));

  TinyModel keyed(sizes.back());
  keyed.values["llama.feed_forward_length"] = gguf_i32s({1});
  keyed.values["llama.rope.scaling.factor"] = gguf_f32(2);
  keyed.values["llama.rope.scaling.attn_factor"] = gguf_f32(2);
  keyed.values["tokenizer.ggml.add_bos_token"] = gguf_bool(true);
  keyed.values["tokenizer.ggml.bos_token_id"] = gguf_u32(0);
  keyed.values["tokenizer.ggml.add_space_prefix"] = gguf_bool(true);
  keyed.values["tokenizer.ggml.token_type"] = gguf_i32s({3, 6, 1, 1, 1, 1, 1, 1});
  for (const std::string kind : {"llama", "gpt2"}) {
    const char* const space = kind == "gpt2" ? "Ġ" : "▁";
    keyed.values["tokenizer.ggml.model"] = gguf_string(kind);
    keyed.values["tokenizer.ggml.tokens"] =
        gguf_strings({"<s>", "<0x0A>", space, "a", "b", "c", "d", "e"});
    write(kind, keyed);
  }

  write("qwen3-layout", qwen3());
  write("gpt2-layout", gpt2());
  for (const uint32_t type : {2U, 3U, 6U, 7U, 12U, 13U, 14U, 30U}) {
    write(std::to_string(type), quantised(type));
  }
}
