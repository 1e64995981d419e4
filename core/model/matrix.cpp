#include "model/matrix.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tokenstep {
namespace {

using kernels::kBlockColumns;
using kernels::kTileRows;
using kernels::QuantizedBlock;
using Kind = gguf::NumberFormat::Kind;

[[noreturn]] void refuse_not_finite(const gguf::Tensor& tensor) {
  throw InputError(Message("modelNotFinite", gguf::quoted(tensor.name)));
}

float finite(float weight, const gguf::Tensor& tensor) {
  if (!std::isfinite(weight)) refuse_not_finite(tensor);
  return weight;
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

// The nearest F16, with ties to even. Infinity if there is none.
float nearest_f16(float magnitude) {
  constexpr float kLeastNormal = 0x1p-14F;
  constexpr float kLargest = 65504;
  // A sum with this keeps only the 11 bits that an F16 has.
  const uint32_t exponent =
      std::bit_cast<uint32_t>(std::max(magnitude, kLeastNormal)) & 0x7F800000U;
  const float rounder = std::bit_cast<float>(exponent) * 0x1p13F;
  const float rounded = (magnitude + rounder) - rounder;
  return rounded <= kLargest ? rounded : std::numeric_limits<float>::infinity();
}

// Ties go away from zero, and the scale is rounded only afterwards.
void round_as_converter(QuantizedBlock& block, size_t row, std::span<const float> weights) {
  const float scale = scale_to_fit(weights);
  block.scales[row] = nearest_f16(scale);
  // The inverse of a smaller scale could overflow, and in 16 bits that scale is 0.
  const float gain = block.scales[row] == 0 ? 0 : 1 / scale;
  for (size_t column = 0; column < kBlockColumns; ++column) {
    const double level = weights[column] * gain;
    block.weights[QuantizedBlock::index(row, column)] =
        static_cast<int8_t>(level + std::copysign(0.5, level));
  }
}

}  // namespace

std::vector<float> read_floats(const gguf::Tensor& tensor, Bytes bytes) {
  std::vector<float> weights(bytes.size() / tensor.format->bytes * tensor.format->weights);
  tensor.format->decode(weights, bytes);
  for (const float weight : weights) finite(weight, tensor);
  return weights;
}

bool Matrix::rounds(size_t columns, const gguf::NumberFormat& format, Precision precision) {
  return format.kind == Kind::kFloats && precision == Precision::k8Bit &&
         columns % kBlockColumns == 0;
}

uint64_t Matrix::bytes_for(size_t rows, size_t columns, const gguf::NumberFormat& format,
                           Precision precision) {
  const uint64_t weights = uint64_t{kernels::pad_to_tile(rows)} * columns;
  if (format.kind == Kind::kFloats && !rounds(columns, format, precision))
    return weights * format.bytes;
  return weights / (kTileRows * kBlockColumns) * sizeof(QuantizedBlock);
}

void Matrix::set_row(size_t row, const gguf::Tensor& tensor, Bytes bytes, size_t first_column) {
  const gguf::NumberFormat& format = *tensor.format;
  if (format.kind != Kind::kFloats || rounds(columns_, format, precision_)) {
    set_blocks(row, tensor, bytes, first_column);
  } else if (format.bytes == sizeof(uint16_t)) {
    set_halves(row, tensor, bytes, first_column);
  } else {
    const std::vector<float> weights = read_floats(tensor, bytes);
    make_room(floats_, row, rows_, kTileRows * columns_);
    float* const first = &floats_[kernels::float_index(row, first_column, columns_)];
    for (size_t i = 0; i < weights.size(); ++i) first[i * kTileRows] = weights[i];
  }
}

void Matrix::set_halves(size_t row, const gguf::Tensor& tensor, Bytes bytes, size_t first_column) {
  const bool is_bf16 = tensor.format->name == "BF16";
  half_type_ = is_bf16 ? kernels::HalfType::kBf16 : kernels::HalfType::kF16;
  const uint32_t exponent = is_bf16 ? 0x7F80 : 0x7C00;
  make_room(halves_, row, rows_, kTileRows * columns_);
  uint16_t* const first = &halves_[kernels::half_index(row, first_column, columns_)];
  for (size_t i = 0; i < bytes.size() / sizeof(uint16_t); ++i) {
    uint16_t half = 0;
    std::memcpy(&half, &bytes[i * sizeof half], sizeof half);
    if ((half & exponent) == exponent) refuse_not_finite(tensor);
    first[i * kTileRows] = half;
  }
}

void Matrix::set_blocks(size_t row, const gguf::Tensor& tensor, Bytes bytes, size_t first_column) {
  const gguf::NumberFormat& format = *tensor.format;
  const auto weights =
      format.kind == Kind::kScaledBytes ? std::vector<float>() : read_floats(tensor, bytes);
  const size_t blocks_per_row = columns_ / kBlockColumns;
  make_room(blocks_, row, rows_, blocks_per_row);
  const size_t first = row / kTileRows * blocks_per_row + first_column / kBlockColumns;
  for (size_t i = 0; i < bytes.size() / format.bytes * format.weights / kBlockColumns; ++i) {
    QuantizedBlock& block = blocks_[first + i];
    const auto own_scale = [&] { return finite(gguf::half_at(&bytes[i * format.bytes]), tensor); };
    if (format.kind == Kind::kScaledBytes) {
      copy_block(block, row % kTileRows, own_scale(), &bytes[i * format.bytes + 2]);
      continue;
    }
    const auto part = std::span(weights).subspan(i * kBlockColumns, kBlockColumns);
    if (format.kind == Kind::kFloats) {
      round_as_converter(block, row % kTileRows, part);
      finite(block.scales[row % kTileRows], tensor);
    } else {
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
  if (!halves_.empty()) {
    for (size_t i = 0; i < columns_; ++i)
      out[i] = kernels::widen(halves_[kernels::half_index(row, i, columns_)], half_type_);
    return;
  }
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

void Matrix::multiply(const kernels::Kernels& kernels, std::span<float> out, MatrixInput& x,
                      Range range) const {
  if (!has_floats()) {
    kernels.multiply_quantized(out, {blocks_, columns_}, x.quantized(kernels, range));
    return;
  }
  const size_t batch = range.end - range.first;
  if (batch == 0) return;
  const kernels::Grid<float> vectors = x.grid().part(range.first, 0, batch, columns_);
  const size_t stride = kernels::pad_to_tile(rows_);
  const kernels::Grid<float> results{out.data(), batch, stride, stride};
  if (!halves_.empty()) {
    kernels.multiply_halves(results, {halves_, columns_, half_type_}, vectors);
  } else if (batch == 1) {
    const kernels::FloatProduct product{results[0], vectors[0]};
    kernels.multiply_float({&product, 1}, {floats_, columns_});
  } else {
    for (size_t tile = 0; tile < stride; tile += kTileRows) {
      kernels.multiply_grids(results.part(0, tile, batch, kTileRows), vectors,
                             {&floats_[tile * columns_], columns_, kTileRows, kTileRows}, false);
    }
  }
}

}  // namespace tokenstep
