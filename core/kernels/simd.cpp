// WebAssembly SIMD kernels. Any change in the order of operations must be made in scalar.cpp too.

#include <algorithm>
#include <bit>

#include "kernels/constants.h"
#include "kernels/kernels.h"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#else
// Native builds run these same kernels through SIMDe, which maps them to SSE or NEON.
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/wasm/simd128.h>
#if defined(__aarch64__) && !defined(SIMDE_ARM_NEON_A64V8_NATIVE)
#error "SIMDe would fall back on plain loops in place of NEON."
#endif
#endif

namespace tokenstep::kernels {
namespace {

constexpr size_t kGroups = kTileRows / kLanes;  // A group is the four rows in one register.

// A model with smaller matrices stays in the processor's cache.
constexpr size_t kBlocksOfLargeMatrix = 200;

// std::array would drop the vector type's attributes.
template <size_t kCount>
using Registers = v128_t[kCount];  // NOLINT(modernize-avoid-c-arrays)

v128_t splat(float value) { return wasm_f32x4_splat(value); }
v128_t splat_bits(uint32_t bits) { return wasm_i32x4_splat(static_cast<int32_t>(bits)); }

v128_t load_widened(const int8_t* eight) {
#ifdef SIMDE_X86_SSE4_1_NATIVE
  // GCC makes five instructions of SIMDe's version.
  return _mm_cvtepi8_epi16(_mm_loadu_si64(eight));
#else
  return wasm_i16x8_load8x8(eight);
#endif
}

v128_t load(std::span<const float> x, size_t i) { return wasm_v128_load(&x[i]); }
v128_t times(v128_t a, v128_t b) { return wasm_f32x4_mul(a, b); }

// Rounds twice, as the scalar twin does. A fused multiply-add would round once.
v128_t multiply_add(v128_t a, v128_t b, v128_t c) {
  return wasm_f32x4_add(wasm_f32x4_mul(a, b), c);
}

template <typename Lane>
std::array<Lane, kLanes> lanes_of(v128_t vector) {
  return std::bit_cast<std::array<Lane, kLanes>>(vector);
}

float sum_lanes(v128_t vector) {
  const auto lanes = lanes_of<float>(vector);
  return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
}

// V8 rebuilds a vector constant with three instructions at each use, even inside a loop. A value
// that it has had to load stays in a register or costs one load, so this hides the constant.
v128_t loaded_splat(float value) {
  const volatile float hidden = value;
  return splat(hidden);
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

// totals += block * x, for kVectors vectors, which share the work of widening each weight. Four
// vectors, a tile widened once for a batch, two rows to a lane and Winograd's product are no
// faster.
template <size_t kVectors>
[[gnu::always_inline]] inline void add_block(Registers<kVectors * kGroups>& totals,
                                             const QuantizedBlock& block, const int16_t* x,
                                             size_t columns) {
  Registers<kVectors * kGroups> sums{};
  const int8_t* next = block.weights.data();
  // Unrolled, V8 moves all the loads to the front and runs out of registers.
#pragma GCC unroll 1
  for (size_t left = kBlockColumns; left > 0; left -= 2, x += 2, next += 2 * kTileRows) {
    for (size_t group = 0; group < kGroups; ++group) {
      const v128_t weights = load_widened(next + 2 * kLanes * group);
      for (size_t vector = 0; vector < kVectors; ++vector) {
        const v128_t pair = wasm_v128_load32_splat(x + vector * columns);
        v128_t& sum = sums[vector * kGroups + group];
        sum = wasm_i32x4_add(sum, wasm_i32x4_dot_i16x8(weights, pair));
      }
    }
  }
  for (size_t i = 0; i < kVectors * kGroups; ++i) {
    const v128_t scales = wasm_v128_load(&block.scales[i % kGroups * kLanes]);
    totals[i] = multiply_add(wasm_f32x4_convert_i32x4(sums[i]), scales, totals[i]);
  }
}

template <size_t kVectors>
void store_scaled(float* out, size_t rows, const Registers<kVectors * kGroups>& totals,
                  const float* x_scales) {
  for (size_t i = 0; i < kVectors * kGroups; ++i) {
    wasm_v128_store(&out[i / kGroups * rows + i % kGroups * kLanes],
                    wasm_f32x4_mul(totals[i], splat(x_scales[i / kGroups])));
  }
}

template <size_t kVectors>
void tile_times_vectors(float* out, size_t rows, std::span<const QuantizedBlock> tile,
                        const int16_t* x, const float* x_scales) {
  const size_t columns = tile.size() * kBlockColumns;
  Registers<kVectors * kGroups> totals{};
  for (const QuantizedBlock& block : tile) {
    add_block<kVectors>(totals, block, x, columns);
    x += kBlockColumns;
  }
  store_scaled<kVectors>(out, rows, totals, x_scales);
}

// A large model's weights come from main memory, and WebAssembly has no instruction to prefetch.
// But the processor fetches ahead in each stream that it sees, so this walks distant parts of the
// matrix in turn. Returns how many rows it has done.
size_t streams_times_vector(float* out, QuantizedTiles matrix, QuantizedVectors x) {
  constexpr size_t kStreams = 6;
  const size_t blocks_per_tile = matrix.columns / kBlockColumns;
  const size_t tiles_per_stream = matrix.blocks.size() / blocks_per_tile / kStreams;
  for (size_t tile = 0; tile < tiles_per_stream; ++tile) {
    Registers<kGroups> totals[kStreams]{};  // NOLINT(modernize-avoid-c-arrays)
    for (size_t i = 0; i < blocks_per_tile; ++i) {
#pragma GCC unroll 1
      for (size_t stream = 0; stream < kStreams; ++stream) {
        const size_t block = (stream * tiles_per_stream + tile) * blocks_per_tile + i;
        add_block<1>(totals[stream], matrix.blocks[block], &x.values[i * kBlockColumns], 0);
      }
    }
    for (size_t stream = 0; stream < kStreams; ++stream) {
      const size_t row = (stream * tiles_per_stream + tile) * kTileRows;
      store_scaled<1>(&out[row], 0, totals[stream], x.scales.data());
    }
  }
  return kStreams * tiles_per_stream * kTileRows;
}

void multiply_quantized(std::span<float> out, QuantizedTiles matrix, QuantizedVectors x) {
  const size_t blocks_per_tile = matrix.columns / kBlockColumns;
  const size_t rows = matrix.blocks.size() / blocks_per_tile * kTileRows;
  const size_t vectors = x.scales.size();
  const bool waits_for_memory = vectors == 1 && matrix.blocks.size() >= kBlocksOfLargeMatrix;
  const size_t done = waits_for_memory ? streams_times_vector(out.data(), matrix, x) : 0;
  for (size_t row = done; row < rows; row += kTileRows) {
    const auto tile = matrix.blocks.subspan(row / kTileRows * blocks_per_tile, blocks_per_tile);
    size_t i = 0;
    for (; i + 2 <= vectors; i += 2) {
      tile_times_vectors<2>(&out[i * rows + row], rows, tile, &x.values[i * matrix.columns],
                            &x.scales[i]);
    }
    if (i < vectors) {
      tile_times_vectors<1>(&out[i * rows + row], rows, tile, &x.values[i * matrix.columns],
                            &x.scales[i]);
    }
  }
}

void add_column(Registers<kGroups>& totals, const float* column, const float& x) {
  const v128_t factor = wasm_v128_load32_splat(&x);
  for (size_t group = 0; group < kGroups; ++group) {
    totals[group] = multiply_add(wasm_v128_load(column + group * kLanes), factor, totals[group]);
  }
}

void load_tile(Registers<kGroups>& totals, const float* sums) {
  for (size_t group = 0; group < kGroups; ++group)
    totals[group] = wasm_v128_load(sums + group * kLanes);
}

void store_tile(float* out, const Registers<kGroups>& totals) {
  for (size_t group = 0; group < kGroups; ++group)
    wasm_v128_store(out + group * kLanes, totals[group]);
}

// Two tiles at once give the processor eight independent sums to work on.
template <size_t kTiles>
void tiles_times_vector(const FloatProduct& product, FloatTiles matrix, size_t row) {
  float* const out = &product.out[row];
  const size_t columns = matrix.columns;
  const float* tiles = &matrix.values[row * columns];
  Registers<kGroups> totals[kTiles]{};  // NOLINT(modernize-avoid-c-arrays)
  if (product.continues) {
    for (size_t tile = 0; tile < kTiles; ++tile) load_tile(totals[tile], &out[tile * kTileRows]);
  }
#pragma GCC unroll 1
  for (const float& value : product.x) {
    for (size_t tile = 0; tile < kTiles; ++tile) {
      add_column(totals[tile], &tiles[float_index(tile * kTileRows, 0, columns)], value);
    }
    tiles += kTileRows;
  }
  for (size_t tile = 0; tile < kTiles; ++tile) store_tile(&out[tile * kTileRows], totals[tile]);
}

void multiply_one(FloatProduct product, FloatTiles matrix) {
  size_t row = 0;
  for (; row + 2 * kTileRows <= product.out.size(); row += 2 * kTileRows) {
    tiles_times_vector<2>(product, matrix, row);
  }
  if (row < product.out.size()) tiles_times_vector<1>(product, matrix, row);
}

// Two products of as many rows share each load of the matrix, as far as the shorter x goes.
void multiply_two(FloatProduct shorter, FloatProduct longer, FloatTiles matrix) {
  for (size_t row = 0; row < shorter.out.size(); row += kTileRows) {
    Registers<kGroups> first{};
    Registers<kGroups> second{};
    if (shorter.continues) load_tile(first, &shorter.out[row]);
    if (longer.continues) load_tile(second, &longer.out[row]);
    const float* column = &matrix.values[row * matrix.columns];
    size_t i = 0;
#pragma GCC unroll 1
    for (; i < shorter.x.size(); ++i, column += kTileRows) {
      add_column(first, column, shorter.x[i]);
      add_column(second, column, longer.x[i]);
    }
#pragma GCC unroll 1
    for (; i < longer.x.size(); ++i, column += kTileRows) add_column(second, column, longer.x[i]);
    store_tile(&shorter.out[row], first);
    store_tile(&longer.out[row], second);
  }
}

void multiply_float(std::span<const FloatProduct> products, FloatTiles matrix) {
  while (!products.empty()) {
    const bool can_pair = products.size() > 1 && products[0].out.size() == products[1].out.size() &&
                          products[0].x.size() <= products[1].x.size();
    if (can_pair) {
      multiply_two(products[0], products[1], matrix);
    } else {
      multiply_one(products[0], matrix);
    }
    products = products.subspan(can_pair ? 2 : 1);
  }
}

// For kRows rows, a tile of columns at a time. Four rows of half a tile are no faster, and V8 runs
// out of registers with more sums, or with the loop unrolled.
template <size_t kRows>
void multiply_rows(const Grid<float>& out, const Grid<const float>& left,
                   const Grid<const float>& right, size_t first_row, bool continues) {
  const size_t out_stride = out.row_stride;
  const size_t row_stride = left.row_stride;
  const size_t step = left.column_stride;
  const size_t right_stride = right.row_stride;
  const size_t right_end = left.columns * right_stride;
  float* const sums = out.values + first_row * out_stride;
  const float* const factors = left.values + first_row * row_stride;
  for (size_t tile = 0; tile < out.columns; tile += kTileRows) {
    Registers<kGroups> totals[kRows]{};  // NOLINT(modernize-avoid-c-arrays)
    for (size_t row = 0; continues && row < kRows; ++row)
      load_tile(totals[row], sums + row * out_stride + tile);
    const float* factor = factors;
    const float* const column = right.values + tile;
    // A counter would be one more instruction in a loop that is bound by their number.
#pragma GCC unroll 1
    for (size_t at = 0; at < right_end; at += right_stride, factor += step) {
      for (size_t row = 0; row < kRows; ++row)
        add_column(totals[row], column + at, factor[row * row_stride]);
    }
    for (size_t row = 0; row < kRows; ++row)
      store_tile(sums + row * out_stride + tile, totals[row]);
  }
}

void multiply_grids(Grid<float> out, Grid<const float> left, Grid<const float> right,
                    bool continues) {
  size_t row = 0;
  for (; row + 2 <= out.rows; row += 2) multiply_rows<2>(out, left, right, row, continues);
  if (row < out.rows) multiply_rows<1>(out, left, right, row, continues);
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

constinit const Kernels kSimd{
    quantize,         multiply_quantized, multiply_float,  multiply_grids, transpose, combine,
    apply_gains,      sum_of_squares,     exponentiate,    rotate,         swiglu,    gelu,
    to_probabilities, softmax_backward,   swiglu_backward, norm_backward};

}  // namespace tokenstep::kernels
