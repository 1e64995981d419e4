// The twins of the SIMD kernels: the same operations in the same order, one lane at a time.

#include <algorithm>
#include <bit>

#include "kernels/constants.h"
#include "kernels/kernels.h"

namespace tokenstep::kernels {
namespace {

using Lanes = std::array<float, kLanes>;

float sum_lanes(const Lanes& lanes) { return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]); }

float bounded_exp(float unbounded) {
  const float x = std::min(std::max(unbounded, -kExpBound), kExpBound);
  const float rounded = x * kLog2E + kRounder;
  const float n = rounded - kRounder;
  const float r = (x - n * kLn2High) - n * kLn2Low;
  const float square = r * r;
  const float low = kExpFit[1] * r + kExpFit[0];
  const float high = kExpFit[3] * r + kExpFit[2];
  const float series = (high * square + low) * square + (r + 1);
  const uint32_t power_of_two = (std::bit_cast<uint32_t>(rounded) << kMantissaWidth) + kBitsOfOne;
  return series * std::bit_cast<float>(power_of_two);
}

float quantize(std::span<int16_t> out, std::span<const float> x) {
  // Compared as integers, so that a NaN wins and spoils the scale instead of going unseen.
  uint32_t peak_bits = kSmallestPeakBits;
  for (const float value : x) {
    peak_bits = std::max(peak_bits, std::bit_cast<uint32_t>(value) & kMagnitudeBits);
  }
  const auto peak = std::bit_cast<float>(peak_bits);
  const float gain = kLargestActivation / peak;
  for (size_t i = 0; i < x.size(); ++i) {
    out[i] = static_cast<int16_t>(std::bit_cast<uint32_t>(x[i] * gain + kRounder));
  }
  return peak / kLargestActivation;
}

float row_times_vector(std::span<const QuantizedBlock> tile, size_t row, const int16_t* x) {
  float total = 0;
  for (const QuantizedBlock& block : tile) {
    int32_t sum = 0;
    for (size_t column = 0; column < kBlockColumns; ++column) {
      sum += block.weights[QuantizedBlock::index(row, column)] * x[column];
    }
    total += static_cast<float>(sum) * block.scales[row];
    x += kBlockColumns;
  }
  return total;
}

void multiply_quantized(std::span<float> out, QuantizedTiles matrix, QuantizedVectors x) {
  const size_t blocks_per_tile = matrix.columns / kBlockColumns;
  const size_t rows = matrix.blocks.size() / blocks_per_tile * kTileRows;
  for (size_t vector = 0; vector < x.scales.size(); ++vector) {
    const int16_t* values = &x.values[vector * matrix.columns];
    for (size_t row = 0; row < rows; ++row) {
      const auto tile = matrix.blocks.subspan(row / kTileRows * blocks_per_tile, blocks_per_tile);
      out[vector * rows + row] = row_times_vector(tile, row % kTileRows, values) * x.scales[vector];
    }
  }
}

void multiply_halves(Grid<float> out, HalfTiles matrix, Grid<const float> x) {
  for (size_t tile = 0; tile < out.columns; tile += kTileRows) {
    for (size_t vector = 0; vector < x.rows; ++vector) {
      std::array<float, kTileRows> totals{};
      for (size_t column = 0; column < matrix.columns; ++column) {
        const uint16_t* const halves = &matrix.values[half_index(tile, column, matrix.columns)];
        for (size_t row = 0; row < kTileRows; ++row)
          totals[row] += widen(halves[half_index(row, 0, 0)], matrix.type) * x.at(vector, column);
      }
      std::ranges::copy(totals, &out.at(vector, tile));
    }
  }
}

void multiply_float(std::span<const FloatProduct> products, FloatTiles matrix) {
  for (const auto& [out, x, continues] : products) {
    for (size_t row = 0; row < out.size(); ++row) {
      float total = continues ? out[row] : 0;
      for (size_t column = 0; column < x.size(); ++column) {
        total += matrix.values[float_index(row, column, matrix.columns)] * x[column];
      }
      out[row] = total;
    }
  }
}

void multiply_grids(Grid<float> out, Grid<const float> left, Grid<const float> right,
                    bool continues) {
  for (size_t row = 0; row < out.rows; ++row) {
    for (size_t column = 0; column < out.columns; column += kLanes) {
      Lanes totals{};
      if (continues) std::copy_n(&out.at(row, column), kLanes, totals.begin());
      for (size_t i = 0; i < left.columns; ++i) {
        const float* const factors = &right.at(i, column);
        for (size_t lane = 0; lane < kLanes; ++lane)
          totals[lane] += factors[lane] * left.at(row, i);
      }
      std::ranges::copy(totals, &out.at(row, column));
    }
  }
}

void transpose(Grid<float> out, Grid<const float> x) {
  for (size_t i = 0; i < x.rows; ++i) {
    for (size_t j = 0; j < x.columns; ++j) out.at(j, i) = x.at(i, j);
  }
}

void combine(std::span<float> out, float a, std::span<const float> x, float b,
             std::span<const float> y) {
  for (size_t i = 0; i < out.size(); ++i) out[i] = a * x[i] + b * y[i];
}

void apply_gains(std::span<float> out, std::span<const float> x, float scale,
                 std::span<const float> gains) {
  for (size_t i = 0; i < gains.size(); ++i) out[i] = x[i] * scale * gains[i];
}

float sum_of_squares(std::span<const float> x) {
  Lanes sums{};
  for (size_t i = 0; i < x.size(); ++i) sums[i % kLanes] += x[i] * x[i];
  return sum_lanes(sums);
}

float exponentiate(std::span<float> x, float scale) {
  const float largest = *std::ranges::max_element(x);
  Lanes sums{};
  for (size_t i = 0; i < x.size(); ++i) {
    x[i] = bounded_exp((x[i] - largest) * scale);
    sums[i % kLanes] += x[i];
  }
  return sum_lanes(sums);
}

void rotate(std::span<float> x, std::span<const float> cos, std::span<const float> sin) {
  for (size_t i = 0; i < x.size(); i += 2) {
    const float first = x[i];
    x[i] = first * cos[i] + x[i + 1] * sin[i];
    x[i + 1] = x[i + 1] * cos[i + 1] + first * sin[i + 1];
  }
}

void swiglu(std::span<float> gate, std::span<const float> up) {
  for (size_t i = 0; i < gate.size(); ++i) gate[i] = gate[i] / (1 + bounded_exp(-gate[i])) * up[i];
}

void gelu(std::span<float> x) {
  for (float& each : x) each /= 1 + bounded_exp((each * each * kGeluFit[1] + kGeluFit[0]) * each);
}

void to_probabilities(std::span<float> out, std::span<const float> powers, float scale) {
  for (size_t i = 0; i < powers.size(); ++i) {
    const float scaled = powers[i] * scale;
    out[i] = scaled > kNegligible ? scaled : 0;
  }
}

void softmax_backward(std::span<float> d_weights, std::span<const float> weights, float scale) {
  Lanes sums{};
  for (size_t i = 0; i < d_weights.size(); ++i) sums[i % kLanes] += d_weights[i] * weights[i];
  const float mean = sum_lanes(sums);
  for (size_t i = 0; i < d_weights.size(); ++i)
    d_weights[i] = (d_weights[i] - mean) * weights[i] * scale;
}

void swiglu_backward(std::span<float> gate, std::span<float> up, std::span<const float> d_hidden) {
  for (size_t i = 0; i < gate.size(); ++i) {
    const float sigmoid = 1 / (1 + bounded_exp(-gate[i]));
    const float silu = gate[i] * sigmoid;
    gate[i] = d_hidden[i] * up[i] * (silu * (1 - sigmoid) + sigmoid);
    up[i] = d_hidden[i] * silu;
  }
}

void norm_backward(std::span<float> d_x, std::span<float> d_gains, std::span<const float> d_h,
                   std::span<const float> x, std::span<const float> gains, float scale) {
  Lanes sums{};
  for (size_t i = 0; i < x.size(); ++i) {
    const float d_gain = x[i] * scale * d_h[i];
    d_gains[i] += d_gain;
    sums[i % kLanes] += d_gain * gains[i];
  }
  const float pull = sum_lanes(sums) * scale / static_cast<float>(x.size());
  for (size_t i = 0; i < x.size(); ++i) d_x[i] += (d_h[i] * gains[i] - x[i] * pull) * scale;
}

}  // namespace

constinit const Kernels kScalar{
    quantize, multiply_quantized, multiply_halves,  multiply_float,  multiply_grids, transpose,
    combine,  apply_gains,        sum_of_squares,   exponentiate,    rotate,         swiglu,
    gelu,     to_probabilities,   softmax_backward, swiglu_backward, norm_backward};

}  // namespace tokenstep::kernels
