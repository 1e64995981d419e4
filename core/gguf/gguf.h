#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gguf/byte_reader.h"

// The GGUF container: keyed values and named tensors. It knows nothing of transformers.
namespace tokenstep::gguf {

enum class TensorType : uint8_t { kF32 = 0, kF16 = 1, kQ8_0 = 8 };

// A Q8_0 block is a 16-bit float scale and 32 signed bytes.
inline constexpr size_t kQ8BlockWeights = 32;
inline constexpr size_t kQ8BlockBytes = 2 + kQ8BlockWeights;

struct Tensor {
  std::string_view name;
  TensorType type;
  size_t rows;
  size_t columns;
  Bytes data;
};

// Text from a file, made short and safe enough for a message.
std::string quoted(std::string_view text);

// Holds views into the bytes, which must outlive it. Every method throws InputError on a bad file.
class File {
 public:
  explicit File(Bytes bytes);

  // A key without a fallback is required.
  [[nodiscard]] double number(std::string_view key, std::optional<double> fallback = {}) const;
  [[nodiscard]] bool flag(std::string_view key, bool fallback) const;
  [[nodiscard]] std::string_view string(std::string_view key,
                                        std::optional<std::string_view> fallback = {}) const;
  [[nodiscard]] std::vector<std::string_view> strings(std::string_view key, size_t most) const;
  [[nodiscard]] std::vector<double> numbers(std::string_view key, size_t most) const;
  [[nodiscard]] bool has_key(std::string_view key) const { return values_.contains(key); }
  [[nodiscard]] bool has_list(std::string_view key) const;

  [[nodiscard]] bool has_tensor(std::string_view name) const { return tensors_.contains(name); }
  // Hands a tensor over once its shape is confirmed, and forgets it.
  Tensor take_tensor(std::string_view name, size_t rows, size_t columns);
  // The name of a tensor that was never taken, if there is one.
  [[nodiscard]] std::optional<std::string_view> leftover_tensor() const;

 private:
  struct Value {
    uint32_t type;
    Bytes bytes;
  };
  struct Entry {
    uint32_t type;
    uint64_t rows;
    uint64_t columns;
    uint64_t offset;
  };

  [[nodiscard]] const Value& value(std::string_view key) const;
  void read_value(ByteReader& reader);
  void read_entry(ByteReader& reader);

  std::map<std::string_view, Value> values_;
  std::map<std::string_view, Entry> tensors_;
  Bytes data_;
  size_t bytes_taken_ = 0;
};

}  // namespace tokenstep::gguf
