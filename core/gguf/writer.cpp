#include "gguf/writer.h"

namespace tokenstep::gguf {
namespace {

// The format's numbers for its types.
constexpr uint32_t kOfUint32 = 4;
constexpr uint32_t kOfInt32 = 5;
constexpr uint32_t kOfFloat32 = 6;
constexpr uint32_t kOfBool = 7;
constexpr uint32_t kOfString = 8;
constexpr uint32_t kOfArray = 9;
constexpr uint32_t kF32Tensor = 0;

void put_text(std::vector<uint8_t>& file, std::string_view text) {
  put(file, uint64_t{text.size()});
  put(file, std::span<const char>(text));
}

void put_list_head(std::vector<uint8_t>& file, uint32_t type, uint64_t count) {
  put(file, type);
  put(file, count);
}

size_t aligned(size_t bytes) {
  constexpr size_t kAlignment = 32;
  return (bytes + kAlignment - 1) / kAlignment * kAlignment;
}

}  // namespace

void Writer::add_key(std::string_view key, uint32_t type) {
  ++key_count_;
  put_text(keys_, key);
  put(keys_, type);
}

void Writer::add(std::string_view key, uint32_t number) {
  add_key(key, kOfUint32);
  put(keys_, number);
}

void Writer::add(std::string_view key, float number) {
  add_key(key, kOfFloat32);
  put(keys_, number);
}

void Writer::add(std::string_view key, std::string_view text) {
  add_key(key, kOfString);
  put_text(keys_, text);
}

void Writer::add(std::string_view key, std::span<const int32_t> numbers) {
  add_key(key, kOfArray);
  put_list_head(keys_, kOfInt32, numbers.size());
  put(keys_, numbers);
}

void Writer::add(std::string_view key, std::span<const float> numbers) {
  add_key(key, kOfArray);
  put_list_head(keys_, kOfFloat32, numbers.size());
  put(keys_, numbers);
}

void Writer::add(std::string_view key, std::span<const std::string> texts) {
  add_key(key, kOfArray);
  put_list_head(keys_, kOfString, texts.size());
  for (const std::string& text : texts) put_text(keys_, text);
}

void Writer::add_flag(std::string_view key, bool truth) {
  add_key(key, kOfBool);
  put(keys_, static_cast<uint8_t>(truth));
}

void Writer::add_tensor(std::string_view name, size_t columns,
                        std::vector<std::span<const float>> parts) {
  size_t size = 0;
  for (const std::span<const float> part : parts) size += part.size();
  const uint64_t rows = size / columns;
  put_text(tensors_, name);
  put(tensors_, uint32_t{rows > 1 ? 2U : 1U});
  put(tensors_, uint64_t{columns});
  if (rows > 1) put(tensors_, rows);
  put(tensors_, kF32Tensor);
  put(tensors_, uint64_t{data_bytes_});
  data_bytes_ += aligned(size * sizeof(float));
  data_.push_back(std::move(parts));
}

std::vector<uint8_t> Writer::piece(size_t index) const {
  std::vector<uint8_t> piece;
  if (index == 0) {
    put(piece, std::span<const char>(std::string_view("GGUF")));
    put(piece, uint32_t{3});
    put(piece, uint64_t{data_.size()});
    put(piece, key_count_);
    put(piece, std::span(keys_));
    put(piece, std::span(tensors_));
  } else if (index <= data_.size()) {
    for (const std::span<const float> part : data_[index - 1]) put(piece, part);
  }
  piece.resize(aligned(piece.size()));
  return piece;
}

std::vector<uint8_t> Writer::bytes() const {
  std::vector<uint8_t> file;
  for (size_t index = 0; index <= data_.size(); ++index) put<uint8_t>(file, piece(index));
  return file;
}

}  // namespace tokenstep::gguf
