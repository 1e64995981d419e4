#pragma once

#include <span>
#include <vector>

#include "base/portable_math.h"
#include "model/shape.h"

namespace tokenstep {

// Rotary positions: pair i of each head turns by position * base^(-2i / head_size).
class Rotary {
 public:
  explicit Rotary(const Shape& shape) : head_size_(shape.head_size) {
    const double step = -portable::log(shape.rope_base) / static_cast<double>(head_size_);
    turns_.resize(shape.window * head_size_);
    for (size_t i = 0; i < head_size_; i += 2) {
      const double frequency = portable::exp(step * static_cast<double>(i));
      for (size_t position = 0; position < shape.window; ++position) {
        const auto [cos, sin] = portable::turn(static_cast<double>(position) * frequency);
        turns_[position * head_size_ + i] = static_cast<float>(cos);
        turns_[position * head_size_ + i + 1] = static_cast<float>(sin);
      }
    }
  }

  void rotate(std::span<float> x, size_t heads, size_t position) const {
    const float* const turns = &turns_[position * head_size_];
    for (size_t head = 0; head < heads; ++head) {
      float* const pairs = &x[head * head_size_];
      for (size_t i = 0; i < head_size_; i += 2) {
        const float a = pairs[i];
        const float b = pairs[i + 1];
        pairs[i] = a * turns[i] - b * turns[i + 1];
        pairs[i + 1] = a * turns[i + 1] + b * turns[i];
      }
    }
  }

 private:
  size_t head_size_;
  std::vector<float> turns_;  // [window][head_size / 2][cos, sin]
};

}  // namespace tokenstep
