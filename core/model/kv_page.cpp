#include "model/kv_page.h"

#include <algorithm>
#include <cstring>

namespace tokenstep {
namespace {

using kernels::float_index;
using kernels::kTileRows;
using kernels::pad_to_tile;

// A smaller page costs attention more calls, and a larger one costs a fork a longer copy.
constexpr size_t kLargestPage = 128;
constexpr size_t kSmallestPage = 32;
constexpr uint64_t kLargestPageBytes = 4U << 20U;

}  // namespace

size_t KvPage::size_for(const Shape& shape) {
  size_t size = kLargestPage;
  while (size > kSmallestPage && bytes_for(shape, size) > kLargestPageBytes) size /= 2;
  return std::min(size, pad_to_tile(shape.window));
}

uint64_t KvPage::bytes_for(const Shape& shape, size_t positions) {
  return uint64_t{2} * sizeof(float) * shape.layers * shape.key_value_heads *
         pad_to_tile(positions) * pad_to_tile(shape.head_size);
}

KvPage::KvPage(const Shape& shape)
    : shape_(shape),
      size_(size_for(shape)),
      floats_per_head_(size_ * pad_to_tile(shape.head_size)),
      floats_(start_of(shape.layers, 0)) {}

void KvPage::store(size_t layer, size_t position, std::span<const float> key,
                   std::span<const float> value) {
  const size_t head_size = shape_.head_size;
  for (size_t head = 0; head < shape_.key_value_heads; ++head) {
    // A key is one row of its matrix, and a value is one column.
    const size_t start = start_of(layer, head);
    float* const row = &floats_[start + float_index(position, 0, head_size)];
    for (size_t i = 0; i < head_size; ++i) row[i * kTileRows] = key[head * head_size + i];
    for (size_t i = 0; i < head_size; i += kTileRows) {
      float* const column = &floats_[start + floats_per_head_ + float_index(i, position, size_)];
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

void KvPage::copy_from(const KvPage& other, size_t positions) {
  for (size_t start = 0; start < floats_.size(); start += 2 * floats_per_head_) {
    std::copy_n(&other.floats_[start], pad_to_tile(positions) * shape_.head_size, &floats_[start]);
    for (size_t row = 0; row < shape_.head_size; row += kTileRows) {
      const size_t tile = start + floats_per_head_ + float_index(row, 0, size_);
      std::copy_n(&other.floats_[tile], positions * kTileRows, &floats_[tile]);
    }
  }
}

}  // namespace tokenstep
