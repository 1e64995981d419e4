#pragma once

#include "gguf/row_stream.h"
#include "hub/json.h"

namespace tokenstep::hub {

// One safetensors file as it goes by: the header's length, the header in JSON, then the tensors.
class Safetensors {
 public:
  struct Entry {
    std::string_view name;
    std::string_view type;
    std::vector<uint64_t> shape;
    uint64_t start;  // These two count from the header's end.
    uint64_t end;
  };

  // Called once, to tell the stream which tensors are wanted.
  using OnHeader = std::function<void(std::span<const Entry>, gguf::RowStream&)>;

  Safetensors(std::string name, OnHeader on_header)
      : name_(std::move(name)), on_header_(std::move(on_header)) {}

  void feed(Bytes bytes);
  void finish() const;

  // Throws unless the entry holds so many floats. A vector has one row.
  [[nodiscard]] gguf::Tensor tensor_of(const Entry& entry, size_t rows, size_t columns) const;

 private:
  void read_length();
  void read_header(const Json& header);

  std::string name_;
  OnHeader on_header_;
  std::vector<uint8_t> length_;
  std::optional<JsonFile> header_;  // While it arrives.
  uint64_t header_left_ = 0;
  uint64_t data_left_ = 0;
  gguf::RowStream rows_;
};

}  // namespace tokenstep::hub
