#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/layout.h"
#include "model/shape.h"

namespace tokenstep {

// Each head's keys and values over a stretch of positions, laid out as the matrices that attention
// multiplies.
class KvPage {
 public:
  // How many positions a page holds.
  static size_t size_for(const Shape& shape);
  static uint64_t bytes_for(const Shape& shape, size_t positions);

  explicit KvPage(const Shape& shape);

  // `key` and `value` hold all heads, one after another. `position` counts from the page's start.
  void store(size_t layer, size_t position, std::span<const float> key,
             std::span<const float> value);
  void copy_from(const KvPage& other, size_t positions);

  // [position][head_size]
  [[nodiscard]] kernels::FloatTiles keys(size_t layer, size_t head) const {
    return {{&floats_[start_of(layer, head)], floats_per_head_}, shape_.head_size};
  }
  // [head_size][position]
  [[nodiscard]] kernels::FloatTiles values(size_t layer, size_t head) const {
    return {{&floats_[start_of(layer, head) + floats_per_head_], floats_per_head_}, size_};
  }

 private:
  [[nodiscard]] size_t start_of(size_t layer, size_t head) const {
    return (layer * shape_.key_value_heads + head) * 2 * floats_per_head_;
  }

  Shape shape_;
  size_t size_;
  size_t floats_per_head_;
  std::vector<float> floats_;  // [layer][head][keys, then values]
};

}  // namespace tokenstep
