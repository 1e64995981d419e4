#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gguf/number_formats.h"

// The GGUF container: keyed values and named tensors. It knows nothing of transformers.
namespace tokenstep::gguf {

// Far above any file whose weights fit in memory. It keeps sums of offsets from overflowing.
inline constexpr uint64_t kLargestFile = uint64_t{1} << 34U;
inline constexpr size_t kLargestAlignment = 1U << 20U;

// Where a tensor lies in the file, and how to read it.
struct Tensor {
  std::string name;
  const NumberFormat* format;
  size_t rows;
  size_t columns;
  uint64_t offset;

  [[nodiscard]] size_t row_bytes() const { return columns / format->weights * format->bytes; }
  [[nodiscard]] uint64_t end() const { return offset + uint64_t{rows} * row_bytes(); }
};

[[noreturn]] void damaged(const Message& reason);

// Text from a file, made short and safe enough for a message.
std::string quoted(std::string_view text);

// What a server or Git may give in a file's place. Both take its first bytes.
bool is_html(std::string_view start);
bool is_lfs_pointer(std::string_view start);

// A file's header. It holds views into the bytes, which must outlive it. Every method throws
// InputError on a bad file.
class File {
 public:
  // Takes the start of a file, and throws CutShort if the header goes on past that.
  explicit File(Bytes bytes);

  // A key without a fallback is required.
  [[nodiscard]] double number(std::string_view key, std::optional<double> fallback = {}) const;
  [[nodiscard]] size_t whole(std::string_view key, size_t least, size_t most,
                             std::optional<double> fallback = {}) const;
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
  size_t data_start_ = 0;
};

}  // namespace tokenstep::gguf
