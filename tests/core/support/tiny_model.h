#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

enum TensorType : uint8_t { kF32 = 0, kF16 = 1, kQ8 = 8 };

template <typename Number>
std::string raw(Number number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

// GGUF values, each led by its type.
std::string gguf_u32(uint32_t number);
std::string gguf_bool(bool truth);
std::string gguf_i32s(const std::vector<int32_t>& numbers);
std::string gguf_f32(float number);
std::string gguf_string(const std::string& text);
std::string gguf_strings(const std::vector<std::string>& texts);

// A random model that tests can bend before writing it, with a writer that shares no code with the
// loader.
struct TinyModel {
  struct Size {
    uint32_t width = 32;
    uint32_t hidden = 64;
    uint32_t heads = 2;
    uint32_t key_value_heads = 2;
    uint32_t layers = 2;
    uint32_t window = 40;
    TensorType type = kQ8;
    uint32_t token_rows = 8;
  };
  struct Tensor {
    std::vector<uint64_t> dimensions;
    uint32_t type;
    std::string data;
    std::vector<double> weights;  // What `data` stands for.
    uint64_t offset_shift = 0;
  };

  // The file's tokens are a control token, then these.
  static constexpr std::u16string_view kCharacters = u"\n abcde";

  explicit TinyModel(Size chosen);
  TinyModel() : TinyModel(Size{}) {}

  [[nodiscard]] std::vector<uint8_t> bytes() const;

  Size size;
  std::map<std::string, std::string> values;
  std::map<std::string, Tensor> tensors;
};
