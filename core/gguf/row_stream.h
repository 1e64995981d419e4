#pragma once

#include <functional>

#include "gguf/gguf.h"

namespace tokenstep::gguf {

// Hands each row of each tensor to its owner as the file goes by, so that the file is never held.
class RowStream {
 public:
  using Receiver = std::function<void(const Tensor&, size_t row, Bytes bytes)>;

  // Before any bytes. Throws if it overlaps another: a small file could otherwise name the same
  // bytes many times, and fill the memory.
  void expect(Tensor tensor, Receiver receiver);

  // The file from its first byte on, in pieces of any size.
  void feed(Bytes bytes);

  [[nodiscard]] bool is_complete() const { return awaited_.empty(); }

 private:
  struct Awaited {
    Tensor tensor;
    Receiver receiver;
  };

  std::map<uint64_t, Awaited> awaited_;  // By offset.
  uint64_t position_ = 0;
  size_t row_ = 0;
  std::vector<uint8_t> begun_;  // Of a row that a piece ended in.
};

}  // namespace tokenstep::gguf
