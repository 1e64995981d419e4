#include "model/matrix.h"

#include <cmath>

namespace tokenstep {
namespace {

using kernels::kBlockColumns;
using kernels::kTileRows;

static_assert(kBlockColumns == gguf::kQ8BlockWeights);

float finite(float weight, const gguf::Tensor& tensor) {
  if (std::isfinite(weight)) return weight;
  throw InputError("The model's tensor " + gguf::quoted(tensor.name) +
                   " holds a NaN or an infinite weight.");
}

float read_half(ByteReader& reader, const gguf::Tensor& tensor) {
  const uint32_t half = reader.read<uint16_t>();
  const uint32_t exponent = half >> 10U & 0x1FU;
  const uint32_t mantissa = half & 0x3FFU;
  const uint32_t wide_exponent = exponent == 0x1F ? 0xFF : exponent + 112;
  const float magnitude = exponent == 0
                              ? static_cast<float>(mantissa) * 0x1p-24F
                              : std::bit_cast<float>(wide_exponent << 23U | mantissa << 13U);
  return finite((half & 0x8000U) != 0 ? -magnitude : magnitude, tensor);
}

}  // namespace

std::vector<float> read_floats(const gguf::Tensor& tensor) {
  std::vector<float> weights(tensor.rows * tensor.columns);
  ByteReader reader(tensor.data);
  float scale = 0;
  for (size_t i = 0; i < weights.size(); ++i) {
    switch (tensor.type) {
      case gguf::TensorType::kF32: weights[i] = finite(reader.read<float>(), tensor); break;
      case gguf::TensorType::kF16: weights[i] = read_half(reader, tensor); break;
      case gguf::TensorType::kQ8_0:
        if (i % kBlockColumns == 0) scale = read_half(reader, tensor);
        weights[i] = scale * static_cast<float>(reader.read<int8_t>());
        break;
    }
  }
  return weights;
}

Matrix::Matrix(const gguf::Tensor& tensor) : columns_(tensor.columns) {
  if (tensor.type == gguf::TensorType::kQ8_0) {
    repack_quantized(tensor);
  } else {
    repack_floats(tensor);
  }
}

void Matrix::repack_quantized(const gguf::Tensor& tensor) {
  const size_t blocks_per_row = columns_ / kBlockColumns;
  blocks_.resize(kernels::pad_to_tile(tensor.rows) / kTileRows * blocks_per_row);
  ByteReader reader(tensor.data);
  for (size_t row = 0; row < tensor.rows; ++row) {
    for (size_t i = 0; i < blocks_per_row; ++i) {
      kernels::QuantizedBlock& block = blocks_[row / kTileRows * blocks_per_row + i];
      block.scales[row % kTileRows] = read_half(reader, tensor);
      const Bytes weights = reader.take(kBlockColumns);
      for (size_t column = 0; column < kBlockColumns; column += 2) {
        const size_t index = kernels::QuantizedBlock::index(row % kTileRows, column);
        std::memcpy(&block.weights[index], &weights[column], 2);
      }
    }
  }
}

void Matrix::repack_floats(const gguf::Tensor& tensor) {
  const std::vector<float> weights = read_floats(tensor);
  floats_.resize(kernels::pad_to_tile(tensor.rows) * columns_);
  for (size_t i = 0; i < weights.size(); ++i) {
    floats_[kernels::float_index(i / columns_, i % columns_, columns_)] = weights[i];
  }
}

void Matrix::multiply(const kernels::Kernels& kernels, Activations& out, MatrixInput& x,
                      Range range) const {
  if (floats_.empty()) {
    kernels.multiply_quantized(out[range], {blocks_, columns_}, x.quantized(range));
    return;
  }
  for (size_t i = range.first; i < range.end; ++i) {
    const kernels::FloatProduct product{out[i], x[i].first(columns_)};
    kernels.multiply_float({&product, 1}, {floats_, columns_});
  }
}

}  // namespace tokenstep
