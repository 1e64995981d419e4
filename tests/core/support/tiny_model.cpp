#include "tiny_model.h"

#include <algorithm>
#include <cmath>

#include "numbers.h"

namespace {

std::string counted(const std::string& text) { return raw<uint64_t>(text.size()) + text; }

// A random 16-bit float near 2^exponent.
double add_half(std::string& data, Numbers& numbers, int exponent) {
  const uint32_t sign = numbers.below(2);
  const uint32_t mantissa = numbers.below(1024);
  const auto biased = static_cast<uint32_t>(std::max(exponent + 15, 0));
  data += raw(static_cast<uint16_t>(sign << 15U | biased << 10U | mantissa));
  const double magnitude =
      biased == 0 ? std::ldexp(mantissa, -24) : std::ldexp(1 + mantissa / 1024.0, exponent);
  return sign == 1 ? -magnitude : magnitude;
}

TinyModel::Tensor random_tensor(Numbers& numbers, uint32_t rows, uint32_t columns,
                                TensorType type) {
  TinyModel::Tensor tensor{{columns, rows}, type};
  double scale = 0;
  for (uint32_t i = 0; i < rows * columns; ++i) {
    if (type == kF32) {
      const float weight = numbers.within(rows == 1 ? 1.5F : 0.4F);
      tensor.data += raw(weight);
      tensor.weights.push_back(weight);
    } else if (type == kF16) {
      tensor.weights.push_back(add_half(tensor.data, numbers, i % 9 == 0 ? -15 : -3));
    } else {
      if (i % 32 == 0) scale = add_half(tensor.data, numbers, -9);
      const auto weight = static_cast<int8_t>(numbers.below(256));
      tensor.data += raw(weight);
      tensor.weights.push_back(scale * weight);
    }
  }
  return tensor;
}

void pad(std::string& bytes) { bytes.resize((bytes.size() + 31) / 32 * 32); }

}  // namespace

std::string gguf_u32(uint32_t number) { return raw<uint32_t>(4) + raw(number); }
std::string gguf_bool(bool truth) { return raw<uint32_t>(7) + raw(truth); }
std::string gguf_f32(float number) { return raw<uint32_t>(6) + raw(number); }
std::string gguf_string(const std::string& text) { return raw<uint32_t>(8) + counted(text); }

std::string gguf_strings(const std::vector<std::string>& texts) {
  std::string value = raw<uint32_t>(9) + raw<uint32_t>(8) + raw<uint64_t>(texts.size());
  for (const std::string& text : texts) value += counted(text);
  return value;
}

std::string gguf_i32s(const std::vector<int32_t>& numbers) {
  std::string value = raw<uint32_t>(9) + raw<uint32_t>(5) + raw<uint64_t>(numbers.size());
  for (const int32_t number : numbers) value += raw(number);
  return value;
}

TinyModel::TinyModel(Size chosen) : size(chosen) {
  values = {
      {"general.architecture", gguf_string("llama")},
      {"general.name", gguf_string("tiny")},
      {"llama.embedding_length", gguf_u32(size.width)},
      {"llama.feed_forward_length", gguf_u32(size.hidden)},
      {"llama.block_count", gguf_u32(size.layers)},
      {"llama.context_length", gguf_u32(size.window)},
      {"llama.attention.head_count", gguf_u32(size.heads)},
      {"llama.attention.head_count_kv", gguf_u32(size.key_value_heads)},
      {"llama.attention.layer_norm_rms_epsilon", gguf_f32(1e-5F)},
      {"tokenizer.ggml.model", gguf_string("llama")},
      {"tokenizer.ggml.tokens", gguf_strings({"<unk>", "\n", "▁", "a", "b", "c", "d", "e"})},
      {"tokenizer.ggml.token_type", gguf_i32s({3, 1, 1, 1, 1, 1, 1, 1})},
  };
  Numbers numbers(7);
  const auto add = [&](const std::string& name, uint32_t rows, uint32_t columns) {
    tensors[name + ".weight"] = random_tensor(numbers, rows, columns, rows == 1 ? kF32 : size.type);
  };
  add("token_embd", size.token_rows, size.width);
  add("output_norm", 1, size.width);
  add("output", size.token_rows, size.width);
  const uint32_t key_width = size.width / size.heads * size.key_value_heads;
  for (uint32_t layer = 0; layer < size.layers; ++layer) {
    const std::string block = "blk." + std::to_string(layer) + ".";
    add(block + "attn_norm", 1, size.width);
    add(block + "attn_q", size.width, size.width);
    add(block + "attn_k", key_width, size.width);
    add(block + "attn_v", key_width, size.width);
    add(block + "attn_output", size.width, size.width);
    add(block + "ffn_norm", 1, size.width);
    add(block + "ffn_gate", size.hidden, size.width);
    add(block + "ffn_up", size.hidden, size.width);
    add(block + "ffn_down", size.width, size.hidden);
  }
}

std::vector<uint8_t> TinyModel::bytes() const {
  std::string file =
      "GGUF" + raw<uint32_t>(3) + raw<uint64_t>(tensors.size()) + raw<uint64_t>(values.size());
  for (const auto& [key, value] : values) file += counted(key) + value;
  std::string data;
  for (const auto& [name, tensor] : tensors) {
    pad(data);
    file += counted(name) + raw(static_cast<uint32_t>(tensor.dimensions.size()));
    for (const uint64_t dimension : tensor.dimensions) file += raw(dimension);
    file += raw(tensor.type) + raw<uint64_t>(data.size() + tensor.offset_shift);
    data += tensor.data;
  }
  pad(file);
  file += data;
  return {file.begin(), file.end()};
}
