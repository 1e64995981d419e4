#include "model/kv_cache.h"

#include <algorithm>
#include <cstring>

namespace tokenstep {
namespace {

using kernels::float_index;
using kernels::kTileRows;
using kernels::pad_to_tile;

size_t floats_per_head(const Shape& shape) {
  return pad_to_tile(shape.window) * pad_to_tile(shape.head_size);
}

}  // namespace

uint64_t KvCache::bytes_for(const Shape& shape) {
  return uint64_t{2} * sizeof(float) * shape.layers * shape.key_value_heads *
         floats_per_head(shape);
}

KvCache::KvCache(const Shape& shape)
    : shape_(shape),
      floats_per_head_(floats_per_head(shape)),
      keys_(shape.layers * shape.key_value_heads * floats_per_head_),
      values_(keys_.size()) {}

size_t KvCache::start_of(size_t layer, size_t head) const {
  return (layer * shape_.key_value_heads + head) * floats_per_head_;
}

void KvCache::store(size_t layer, size_t position, std::span<const float> key,
                    std::span<const float> value) {
  const size_t head_size = shape_.head_size;
  for (size_t head = 0; head < shape_.key_value_heads; ++head) {
    // A key is one row of its matrix, and a value is one column.
    float* const row = &keys_[start_of(layer, head) + float_index(position, 0, head_size)];
    for (size_t i = 0; i < head_size; ++i) row[i * kTileRows] = key[head * head_size + i];
    for (size_t i = 0; i < head_size; i += kTileRows) {
      float* const column =
          &values_[start_of(layer, head) + float_index(i, position, shape_.window)];
      const float* const part = &value[head * head_size + i];
      // A copy of a size known in advance takes four instructions, and any other takes a call.
      if (i + kTileRows <= head_size) {
        std::memcpy(column, part, kTileRows * sizeof(float));
      } else {
        std::copy_n(part, head_size - i, column);
      }
    }
  }
}

void KvCache::copy_from(const KvCache& other, size_t positions) {
  for (size_t start = 0; start < keys_.size(); start += floats_per_head_) {
    std::copy_n(&other.keys_[start], pad_to_tile(positions) * shape_.head_size, &keys_[start]);
    for (size_t row = 0; row < shape_.head_size; row += kTileRows) {
      const size_t tile = start + float_index(row, 0, shape_.window);
      std::copy_n(&other.values_[tile], positions * kTileRows, &values_[tile]);
    }
  }
}

kernels::FloatTiles KvCache::keys(size_t layer, size_t head) const {
  return {std::span(keys_).subspan(start_of(layer, head), floats_per_head_), shape_.head_size};
}

kernels::FloatTiles KvCache::values(size_t layer, size_t head) const {
  return {std::span(values_).subspan(start_of(layer, head), floats_per_head_), shape_.window};
}

}  // namespace tokenstep
