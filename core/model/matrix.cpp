#include "model/matrix.h"

#include <algorithm>
#include <cmath>

namespace tokenstep {
namespace {

using kernels::kBlockColumns;
using kernels::kTileRows;
using kernels::QuantizedBlock;
using Kind = gguf::NumberFormat::Kind;

float finite(float weight, const gguf::Tensor& tensor) {
  if (std::isfinite(weight)) return weight;
  throw InputError(Message("modelNotFinite", gguf::quoted(tensor.name)));
}

void copy_block(QuantizedBlock& block, size_t row, float scale, const uint8_t* weights) {
  block.scales[row] = scale;
  for (size_t column = 0; column < kBlockColumns; column += 2) {
    std::memcpy(&block.weights[QuantizedBlock::index(row, column)], &weights[column], 2);
  }
}

void round_block(QuantizedBlock& block, size_t row, float scale, std::span<const float> weights) {
  block.scales[row] = scale;
  const float gain = scale == 0 ? 0 : 1 / scale;
  for (size_t column = 0; column < kBlockColumns; ++column) {
    block.weights[QuantizedBlock::index(row, column)] =
        static_cast<int8_t>(std::nearbyint(weights[column] * gain));
  }
}

// A tile at a time, since clearing a whole embedding at once would hold up a page.
template <typename Item>
void make_room(std::vector<Item>& items, size_t row, size_t rows, size_t items_per_tile) {
  items.reserve(kernels::pad_to_tile(rows) / kTileRows * items_per_tile);
  items.resize(std::max(items.size(), (row / kTileRows + 1) * items_per_tile));
}

float scale_to_fit(std::span<const float> weights) {
  float peak = 0;
  for (const float weight : weights) peak = std::max(peak, std::abs(weight));
  return peak / 127;
}

}  // namespace

std::vector<float> read_floats(const gguf::Tensor& tensor, Bytes row) {
  std::vector<float> weights(tensor.columns);
  tensor.format->decode(weights, row);
  for (const float weight : weights) finite(weight, tensor);
  return weights;
}

void Matrix::set_row(size_t row, const gguf::Tensor& tensor, Bytes bytes) {
  const gguf::NumberFormat& format = *tensor.format;
  const auto weights =
      format.kind == Kind::kScaledBytes ? std::vector<float>() : read_floats(tensor, bytes);
  if (format.kind == Kind::kFloats) {
    make_room(floats_, row, rows_, kTileRows * columns_);
    for (size_t i = 0; i < columns_; ++i)
      floats_[kernels::float_index(row, i, columns_)] = weights[i];
    return;
  }
  const size_t blocks_per_row = columns_ / kBlockColumns;
  make_room(blocks_, row, rows_, blocks_per_row);
  for (size_t i = 0; i < blocks_per_row; ++i) {
    QuantizedBlock& block = blocks_[row / kTileRows * blocks_per_row + i];
    const auto own_scale = [&] { return finite(gguf::half_at(&bytes[i * format.bytes]), tensor); };
    if (format.kind == Kind::kScaledBytes) {
      copy_block(block, row % kTileRows, own_scale(), &bytes[i * format.bytes + 2]);
    } else {
      const auto part = std::span(weights).subspan(i * kBlockColumns, kBlockColumns);
      const float scale = format.kind == Kind::kGrouped ? scale_to_fit(part) : own_scale();
      round_block(block, row % kTileRows, scale, part);
    }
  }
}

void Matrix::assign(const kernels::Kernels& kernels, kernels::Grid<const float> weights) {
  rows_ = weights.rows;
  columns_ = weights.columns;
  floats_.resize(kernels::pad_to_tile(rows_) * columns_);
  for (size_t row = 0; row < rows_; row += kTileRows) {
    kernels.transpose({&floats_[row * columns_], columns_, kTileRows, kTileRows},
                      weights.part(row, 0, std::min(kTileRows, rows_ - row), columns_));
  }
}

void Matrix::copy_row(std::span<float> out, size_t row) const {
  if (blocks_.empty()) {
    for (size_t i = 0; i < columns_; ++i) out[i] = floats_[kernels::float_index(row, i, columns_)];
    return;
  }
  const QuantizedBlock* const tile = &blocks_[row / kTileRows * (columns_ / kBlockColumns)];
  for (size_t i = 0; i < columns_; ++i) {
    const QuantizedBlock& block = tile[i / kBlockColumns];
    const size_t index = QuantizedBlock::index(row % kTileRows, i % kBlockColumns);
    out[i] = block.scales[row % kTileRows] * static_cast<float>(block.weights[index]);
  }
}

void Matrix::multiply(const kernels::Kernels& kernels, Activations& out, MatrixInput& x,
                      Range range) const {
  if (floats_.empty()) {
    kernels.multiply_quantized(out[range], {blocks_, columns_}, x.quantized(kernels, range));
    return;
  }
  const size_t batch = range.end - range.first;
  if (batch == 0) return;
  if (batch == 1) {
    const kernels::FloatProduct product{out[range], x[range].first(columns_)};
    kernels.multiply_float({&product, 1}, {floats_, columns_});
    return;
  }
  const kernels::Grid<float> vectors = x.grid().part(range.first, 0, batch, columns_);
  const kernels::Grid<float> results = out.grid();
  for (size_t tile = 0; tile < out.stride(); tile += kTileRows) {
    kernels.multiply_grids(results.part(range.first, tile, batch, kTileRows), vectors,
                           {&floats_[tile * columns_], columns_, kTileRows, kTileRows}, false);
  }
}

}  // namespace tokenstep
