// WebAssembly SIMD kernels. Any change in the order of operations must be made in scalar.cpp too.

#include "kernels/simd.h"

#include <algorithm>
#include <bit>

#include "kernels/constants.h"

namespace tokenstep::kernels {
namespace simd {
namespace {

template <typename Lane>
std::array<Lane, kLanes> lanes_of(v128_t vector) {
  return std::bit_cast<std::array<Lane, kLanes>>(vector);
}

float sum_lanes(v128_t vector) {
  const auto lanes = lanes_of<float>(vector);
  return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
}

// Made once before a loop, so that its constants are loaded once.
class BoundedExp {
 public:
  BoundedExp() {
    for (size_t i = 0; i < kExpFit.size(); ++i) fit_[i] = loaded_splat(kExpFit[i]);
  }

  [[nodiscard]] v128_t one() const { return one_; }

  v128_t operator()(v128_t unbounded) const {
    const v128_t x = wasm_f32x4_pmin(wasm_f32x4_pmax(unbounded, lowest_), highest_);
    const v128_t rounded = multiply_add(x, log2_e_, rounder_);
    const v128_t n = wasm_f32x4_sub(rounded, rounder_);
    const v128_t r = wasm_f32x4_sub(wasm_f32x4_sub(x, wasm_f32x4_mul(n, ln2_high_)),
                                    wasm_f32x4_mul(n, ln2_low_));
    // Halves that do not wait for each other finish sooner than Horner's single chain.
    const v128_t square = wasm_f32x4_mul(r, r);
    const v128_t low = multiply_add(fit_[1], r, fit_[0]);
    const v128_t high = multiply_add(fit_[3], r, fit_[2]);
    const v128_t series =
        multiply_add(multiply_add(high, square, low), square, wasm_f32x4_add(r, one_));
    const v128_t power_of_two = wasm_i32x4_add(wasm_i32x4_shl(rounded, kMantissaWidth), one_);
    return wasm_f32x4_mul(series, power_of_two);
  }

 private:
  v128_t lowest_ = loaded_splat(-kExpBound);
  v128_t highest_ = loaded_splat(kExpBound);
  v128_t log2_e_ = loaded_splat(kLog2E);
  v128_t rounder_ = loaded_splat(kRounder);
  v128_t ln2_high_ = loaded_splat(kLn2High);
  v128_t ln2_low_ = loaded_splat(kLn2Low);
  v128_t one_ = loaded_splat(1);
  Registers<kExpFit.size()> fit_{};
};

float quantize(std::span<int16_t> out, std::span<const float> x) {
  v128_t peaks = splat_bits(kSmallestPeakBits);
  for (size_t i = 0; i < x.size(); i += kLanes) {
    peaks = wasm_u32x4_max(peaks, wasm_v128_and(wasm_v128_load(&x[i]), splat_bits(kMagnitudeBits)));
  }
  const auto peak = std::bit_cast<float>(std::ranges::max(lanes_of<uint32_t>(peaks)));
  const v128_t gain = splat(kLargestActivation / peak);
  const auto round_four = [&](size_t i) {
    const v128_t rounded = multiply_add(wasm_v128_load(&x[i]), gain, splat(kRounder));
    return wasm_v128_and(rounded, splat_bits(0xFFFF));
  };
  for (size_t i = 0; i < x.size(); i += 2 * kLanes) {
    wasm_v128_store(&out[i], wasm_u16x8_narrow_i32x4(round_four(i), round_four(i + kLanes)));
  }
  return peak / kLargestActivation;
}

void transpose(Grid<float> out, Grid<const float> x) {
  size_t i = 0;
  for (; i + kLanes <= x.rows; i += kLanes) {
    for (size_t j = 0; j < x.columns; j += kLanes) {
      const auto row = [&](size_t k) {
        return wasm_v128_load(&x.values[(i + k) * x.row_stride + j]);
      };
      const Registers<kLanes> pairs{wasm_i32x4_shuffle(row(0), row(1), 0, 4, 1, 5),
                                    wasm_i32x4_shuffle(row(2), row(3), 0, 4, 1, 5),
                                    wasm_i32x4_shuffle(row(0), row(1), 2, 6, 3, 7),
                                    wasm_i32x4_shuffle(row(2), row(3), 2, 6, 3, 7)};
      for (size_t k = 0; k < kLanes; k += 2) {
        float* const to = &out.values[(j + k) * out.row_stride + i];
        wasm_v128_store(to, wasm_i64x2_shuffle(pairs[k], pairs[k + 1], 0, 2));
        wasm_v128_store(to + out.row_stride, wasm_i64x2_shuffle(pairs[k], pairs[k + 1], 1, 3));
      }
    }
  }
  for (; i < x.rows; ++i) {
    for (size_t j = 0; j < x.columns; ++j) out.at(j, i) = x.at(i, j);
  }
}

void combine(std::span<float> out, float a, std::span<const float> x, float b,
             std::span<const float> y) {
  for (size_t i = 0; i < out.size(); i += kLanes)
    wasm_v128_store(&out[i], multiply_add(splat(a), load(x, i), times(splat(b), load(y, i))));
}

void apply_gains(std::span<float> out, std::span<const float> x, float scale,
                 std::span<const float> gains) {
  size_t i = 0;
  for (; i + kLanes <= gains.size(); i += kLanes)
    wasm_v128_store(&out[i], times(times(load(x, i), splat(scale)), load(gains, i)));
  for (; i < gains.size(); ++i) out[i] = x[i] * scale * gains[i];
}

float sum_of_squares(std::span<const float> x) {
  v128_t sums = splat(0);
  for (size_t i = 0; i < x.size(); i += kLanes) {
    const v128_t values = wasm_v128_load(&x[i]);
    sums = multiply_add(values, values, sums);
  }
  return sum_lanes(sums);
}

float exponentiate(std::span<float> x, float scale) {
  v128_t peaks = wasm_v128_load(x.data());
  for (size_t i = kLanes; i < x.size(); i += kLanes) {
    peaks = wasm_f32x4_pmax(peaks, wasm_v128_load(&x[i]));
  }
  const BoundedExp bounded_exp;
  const v128_t largest = splat(std::ranges::max(lanes_of<float>(peaks)));
  v128_t sums = splat(0);
  for (size_t i = 0; i < x.size(); i += kLanes) {
    const v128_t shifted = wasm_f32x4_sub(wasm_v128_load(&x[i]), largest);
    const v128_t powers = bounded_exp(wasm_f32x4_mul(shifted, splat(scale)));
    wasm_v128_store(&x[i], powers);
    sums = wasm_f32x4_add(sums, powers);
  }
  return sum_lanes(sums);
}

void rotate(std::span<float> x, std::span<const float> cos, std::span<const float> sin) {
  for (size_t i = 0; i < x.size(); i += kLanes) {
    const v128_t own = wasm_v128_load(&x[i]);
    const v128_t partners = wasm_i32x4_shuffle(own, own, 1, 0, 3, 2);
    const v128_t across = wasm_f32x4_mul(partners, wasm_v128_load(&sin[i]));
    wasm_v128_store(&x[i], multiply_add(own, wasm_v128_load(&cos[i]), across));
  }
}

void swiglu(std::span<float> gate, std::span<const float> up) {
  const BoundedExp bounded_exp;
  for (size_t i = 0; i < gate.size(); i += kLanes) {
    const v128_t x = wasm_v128_load(&gate[i]);
    const v128_t silu =
        wasm_f32x4_div(x, wasm_f32x4_add(bounded_exp.one(), bounded_exp(wasm_f32x4_neg(x))));
    wasm_v128_store(&gate[i], wasm_f32x4_mul(silu, wasm_v128_load(&up[i])));
  }
}

void gelu(std::span<float> x) {
  const BoundedExp bounded_exp;
  const v128_t linear = loaded_splat(kGeluFit[0]);
  const v128_t cubic = loaded_splat(kGeluFit[1]);
  for (size_t i = 0; i < x.size(); i += kLanes) {
    const v128_t each = wasm_v128_load(&x[i]);
    const v128_t power =
        wasm_f32x4_mul(multiply_add(wasm_f32x4_mul(each, each), cubic, linear), each);
    wasm_v128_store(&x[i],
                    wasm_f32x4_div(each, wasm_f32x4_add(bounded_exp.one(), bounded_exp(power))));
  }
}

void to_probabilities(std::span<float> out, std::span<const float> powers, float scale) {
  const v128_t negligible = loaded_splat(kNegligible);
  for (size_t i = 0; i < powers.size(); i += kLanes) {
    const v128_t scaled = times(load(powers, i), splat(scale));
    wasm_v128_store(&out[i], wasm_v128_and(scaled, wasm_f32x4_gt(scaled, negligible)));
  }
}

void softmax_backward(std::span<float> d_weights, std::span<const float> weights, float scale) {
  v128_t sums = splat(0);
  for (size_t i = 0; i < d_weights.size(); i += kLanes)
    sums = multiply_add(load(d_weights, i), load(weights, i), sums);
  const v128_t mean = splat(sum_lanes(sums));
  for (size_t i = 0; i < d_weights.size(); i += kLanes) {
    const v128_t centred = wasm_f32x4_sub(load(d_weights, i), mean);
    wasm_v128_store(&d_weights[i], times(times(centred, load(weights, i)), splat(scale)));
  }
}

void swiglu_backward(std::span<float> gate, std::span<float> up, std::span<const float> d_hidden) {
  const BoundedExp bounded_exp;
  const v128_t one = bounded_exp.one();
  for (size_t i = 0; i < gate.size(); i += kLanes) {
    const v128_t x = load(gate, i);
    const v128_t sigmoid = wasm_f32x4_div(one, wasm_f32x4_add(one, bounded_exp(wasm_f32x4_neg(x))));
    const v128_t silu = times(x, sigmoid);
    const v128_t slope = multiply_add(silu, wasm_f32x4_sub(one, sigmoid), sigmoid);
    const v128_t d_out = load(d_hidden, i);
    wasm_v128_store(&gate[i], times(times(d_out, load(up, i)), slope));
    wasm_v128_store(&up[i], times(d_out, silu));
  }
}

void norm_backward(std::span<float> d_x, std::span<float> d_gains, std::span<const float> d_h,
                   std::span<const float> x, std::span<const float> gains, float scale) {
  v128_t sums = splat(0);
  for (size_t i = 0; i < x.size(); i += kLanes) {
    const v128_t d_gain = times(times(load(x, i), splat(scale)), load(d_h, i));
    wasm_v128_store(&d_gains[i], wasm_f32x4_add(load(d_gains, i), d_gain));
    sums = multiply_add(d_gain, load(gains, i), sums);
  }
  const v128_t pull = splat(sum_lanes(sums) * scale / static_cast<float>(x.size()));
  for (size_t i = 0; i < x.size(); i += kLanes) {
    const v128_t net = wasm_f32x4_sub(times(load(d_h, i), load(gains, i)), times(load(x, i), pull));
    wasm_v128_store(&d_x[i], multiply_add(net, splat(scale), load(d_x, i)));
  }
}

}  // namespace
}  // namespace simd

constinit const Kernels kSimd{
    simd::quantize,       simd::multiply_quantized, simd::multiply_halves,  simd::multiply_float,
    simd::multiply_grids, simd::transpose,          simd::combine,          simd::apply_gains,
    simd::sum_of_squares, simd::exponentiate,       simd::rotate,           simd::swiglu,
    simd::gelu,           simd::to_probabilities,   simd::softmax_backward, simd::swiglu_backward,
    simd::norm_backward};

}  // namespace tokenstep::kernels
