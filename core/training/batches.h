#pragma once

#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "base/token.h"
#include "sampling/random.h"

namespace tokenstep {

inline constexpr size_t kWindowsInBatch = 16;

// Each epoch cuts the text into windows at new places, and visits them in a new order.
class Batches {
 public:
  // The text must outlive this, and holds two windows or more.
  Batches(std::span<const Token> text, size_t window, uint64_t seed)
      : text_(text), window_(window), seed_(seed), order_(text.size() / window - 1) {}

  // One window of the batch of a step, which counts from 1, and the token after it.
  std::span<const Token> window(size_t step, size_t row) {
    const uint64_t index = uint64_t{step - 1} * kWindowsInBatch + row;
    if (epoch_ != index / order_.size()) shuffle(index / order_.size());
    const size_t start = order_[static_cast<size_t>(index % order_.size())] * window_;
    return text_.subspan(offset_ + start, window_ + 1);
  }

 private:
  void shuffle(uint64_t epoch) {
    RandomStream random(seed_, Uint128{epoch} << 32U, ChildStream::kBatches);
    const auto below = [&](size_t end) {
      return static_cast<size_t>(random.next() * static_cast<double>(end));
    };
    epoch_ = epoch;
    offset_ = below(window_);
    std::iota(order_.begin(), order_.end(), 0);
    for (size_t left = order_.size(); left > 1; --left)
      std::swap(order_[left - 1], order_[below(left)]);
  }

  std::span<const Token> text_;
  size_t window_;
  uint64_t seed_;
  std::optional<uint64_t> epoch_;
  size_t offset_ = 0;
  std::vector<uint32_t> order_;
};

}  // namespace tokenstep
