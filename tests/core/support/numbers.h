#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

// Test data that is the same on every platform.
class Numbers {
 public:
  explicit Numbers(uint32_t seed) : state_(seed) {}

  uint32_t below(uint32_t limit) {
    state_ = state_ * 1664525U + 1013904223U;
    return (state_ >> 8U) % limit;
  }
  float within(float bound) { return (static_cast<float>(below(200001)) / 100000 - 1) * bound; }
  std::vector<float> floats(size_t count, float bound) {
    std::vector<float> values(count);
    for (float& value : values) value = within(bound);
    return values;
  }

 private:
  uint32_t state_;
};
