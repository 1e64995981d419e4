#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace tokenstep::gguf {

// Writes a GGUF file whose tensors are all F32.
class Writer {
 public:
  void add(std::string_view key, uint32_t number);
  void add(std::string_view key, float number);
  void add(std::string_view key, std::string_view text);
  void add(std::string_view key, std::span<const int32_t> numbers);
  void add(std::string_view key, std::span<const float> numbers);
  void add(std::string_view key, std::span<const std::string> texts);
  void add_flag(std::string_view key, bool truth);
  // Its rows come in parts, which must outlive this. One of a single row is a vector.
  void add_tensor(std::string_view name, size_t columns, std::vector<std::span<const float>> parts);

  // The header, and then each tensor. It is empty past the last.
  [[nodiscard]] std::vector<uint8_t> piece(size_t index) const;
  [[nodiscard]] std::vector<uint8_t> bytes() const;

 private:
  void add_key(std::string_view key, uint32_t type);

  uint64_t key_count_ = 0;
  std::vector<uint8_t> keys_, tensors_;
  std::vector<std::vector<std::span<const float>>> data_;
  size_t data_bytes_ = 0;
};

// Appends numbers as a GGUF file has them.
template <typename Number>
void put(std::vector<uint8_t>& file, std::span<const Number> numbers) {
  const auto* const bytes = reinterpret_cast<const uint8_t*>(numbers.data());
  file.insert(file.end(), bytes, bytes + numbers.size_bytes());
}

template <typename Number>
void put(std::vector<uint8_t>& file, Number number) {
  put(file, std::span<const Number>(&number, 1));
}

}  // namespace tokenstep::gguf
