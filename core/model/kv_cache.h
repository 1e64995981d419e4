#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/layout.h"
#include "model/shape.h"

namespace tokenstep {

// Each head's keys and values at every position, laid out as the matrices that attention
// multiplies.
class KvCache {
 public:
  static constexpr uint64_t kMostBytes = 128U << 20U;
  static uint64_t bytes_for(const Shape& shape);

  explicit KvCache(const Shape& shape);

  // `key` and `value` hold all heads, one after another.
  void store(size_t layer, size_t position, std::span<const float> key,
             std::span<const float> value);
  void copy_from(const KvCache& other, size_t positions);

  [[nodiscard]] kernels::FloatTiles keys(size_t layer, size_t head) const;    // [window][head_size]
  [[nodiscard]] kernels::FloatTiles values(size_t layer, size_t head) const;  // [head_size][window]

 private:
  [[nodiscard]] size_t start_of(size_t layer, size_t head) const;

  Shape shape_;
  size_t floats_per_head_;
  std::vector<float> keys_;
  std::vector<float> values_;
};

}  // namespace tokenstep
