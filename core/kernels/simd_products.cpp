// The SIMD kernels that multiply matrices. Their twins are in scalar.cpp.

#include <algorithm>

#include "kernels/simd.h"

namespace tokenstep::kernels::simd {
namespace {

// A model with smaller matrices stays in the processor's cache.
constexpr size_t kBlocksOfLargeMatrix = 200;
constexpr size_t kStreams = 6;

v128_t load_widened(const int8_t* eight) {
#ifdef SIMDE_X86_SSE4_1_NATIVE
  // GCC makes five instructions of SIMDe's version.
  return _mm_cvtepi8_epi16(_mm_loadu_si64(eight));
#else
  return wasm_i16x8_load8x8(eight);
#endif
}

// More than two vectors take half of a tile at a time, so that their sums stay in registers.
template <size_t kVectors>
constexpr size_t kGroupsFor = kVectors > 2 ? kGroups / 2 : kGroups;

template <size_t kVectors>
using Sums = Registers<kVectors * kGroupsFor<kVectors>>;

// Calls `take<n>(first)` for each n vectors in turn, while `end` leaves so many.
template <size_t... kSizes>
[[gnu::always_inline]] inline void in_sets(size_t end, const auto& take) {
  size_t first = 0;
  (
      [&] {
        for (; first + kSizes <= end; first += kSizes) take.template operator()<kSizes>(first);
      }(),
      ...);
}

// totals += the rows from `row` on of kBlocks blocks * kVectors vectors. Vectors share the work of
// widening a weight, and blocks that of loading x. A tile widened once for a batch, two rows to a
// lane and Winograd's product are no faster.
template <size_t kVectors, size_t kBlocks>
[[gnu::always_inline]] inline void add_blocks(Sums<kVectors>* totals,
                                              std::array<const QuantizedBlock*, kBlocks> blocks,
                                              size_t row, const int16_t* x, size_t columns) {
  constexpr size_t kTaken = kGroupsFor<kVectors>;
  Sums<kVectors> sums[kBlocks]{};  // NOLINT(modernize-avoid-c-arrays)
  std::array<const int8_t*, kBlocks> next{};
  for (size_t i = 0; i < kBlocks; ++i) next[i] = &blocks[i]->weights[QuantizedBlock::index(row, 0)];
  const int16_t* const end = x + kBlockColumns;
  // Unrolled, V8 moves all the loads to the front and runs out of registers.
#pragma GCC unroll 1
  for (; x != end; x += 2) {
    for (size_t i = 0; i < kBlocks * kTaken; ++i) {
      const v128_t weights = load_widened(next[i / kTaken] + 2 * kLanes * (i % kTaken));
      for (size_t vector = 0; vector < kVectors; ++vector) {
        const v128_t pair = wasm_v128_load32_splat(x + vector * columns);
        v128_t& sum = sums[i / kTaken][vector * kTaken + i % kTaken];
        sum = wasm_i32x4_add(sum, wasm_i32x4_dot_i16x8(weights, pair));
      }
    }
    for (const int8_t*& each : next) each += 2 * kTileRows;
  }
  for (size_t block = 0; block < kBlocks; ++block) {
    for (size_t i = 0; i < kVectors * kTaken; ++i) {
      const v128_t scales = wasm_v128_load(&blocks[block]->scales[row + i % kTaken * kLanes]);
      v128_t& total = totals[block][i];
      total = multiply_add(wasm_f32x4_convert_i32x4(sums[block][i]), scales, total);
    }
  }
}

template <size_t kVectors>
void store_scaled(float* out, size_t rows, const Sums<kVectors>& totals, const float* x_scales) {
  constexpr size_t kTaken = kGroupsFor<kVectors>;
  for (size_t i = 0; i < kVectors * kTaken; ++i) {
    wasm_v128_store(&out[i / kTaken * rows + i % kTaken * kLanes],
                    wasm_f32x4_mul(totals[i], splat(x_scales[i / kTaken])));
  }
}

// Inlined, the loops of several sizes would compete for registers.
template <size_t kVectors>
[[gnu::noinline]] void tile_times_vectors(float* out, size_t rows,
                                          std::span<const QuantizedBlock> tile, const int16_t* x,
                                          const float* x_scales) {
  const size_t columns = tile.size() * kBlockColumns;
  for (size_t row = 0; row < kTileRows; row += kGroupsFor<kVectors> * kLanes) {
    Sums<kVectors> totals{};
    const int16_t* next = x;
    for (const QuantizedBlock& block : tile) {
      add_blocks<kVectors, 1>(&totals, {&block}, row, next, columns);
      next += kBlockColumns;
    }
    store_scaled<kVectors>(out + row, rows, totals, x_scales);
  }
}

// A large model's weights come from main memory, and WebAssembly has no instruction to prefetch.
// But the processor fetches ahead in each stream that it sees, so this walks distant parts of the
// matrix in turn. Returns how many rows it has done.
[[gnu::noinline]] size_t streams_times_vector(float* out, QuantizedTiles matrix,
                                              QuantizedVectors x) {
  const size_t blocks_per_tile = matrix.columns / kBlockColumns;
  const size_t tiles_per_stream = matrix.blocks.size() / blocks_per_tile / kStreams;
  const size_t stream_blocks = tiles_per_stream * blocks_per_tile;
  for (size_t tile = 0; tile < tiles_per_stream; ++tile) {
    Registers<kGroups> totals[kStreams]{};  // NOLINT(modernize-avoid-c-arrays)
    for (size_t i = 0; i < blocks_per_tile; ++i) {
#pragma GCC unroll 1
      for (size_t stream = 0; stream < kStreams; stream += 2) {
        const QuantizedBlock* const block =
            &matrix.blocks[stream * stream_blocks + tile * blocks_per_tile + i];
        add_blocks<1, 2>(&totals[stream], {block, block + stream_blocks}, 0,
                         &x.values[i * kBlockColumns], 0);
      }
    }
    for (size_t stream = 0; stream < kStreams; ++stream) {
      const size_t row = (stream * tiles_per_stream + tile) * kTileRows;
      store_scaled<1>(&out[row], 0, totals[stream], x.scales.data());
    }
  }
  return kStreams * tiles_per_stream * kTileRows;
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

// Widens the eight rows in a register into two groups.
template <HalfType kType>
class Widener {
 public:
  [[nodiscard]] v128_t low(v128_t halves) const { return from_high(wasm_i32x4_shl(halves, 16)); }
  [[nodiscard]] v128_t high(v128_t halves) const {
    return from_high(kIsBf16 ? wasm_v128_and(halves, mask_) : halves);
  }

 private:
  static constexpr bool kIsBf16 = kType == HalfType::kBf16;

  [[nodiscard]] v128_t from_high(v128_t halves) const {
    return kIsBf16 ? halves : times(wasm_v128_and(wasm_i32x4_shr(halves, 3), mask_), gain_);
  }

  v128_t mask_ = loaded_splat(std::bit_cast<float>(kIsBf16 ? 0xFFFF0000 : kF16Bits));
  v128_t gain_ = loaded_splat(kF16Gain);
};

// totals += so many columns of kParts eights of rows * x, for kVectors vectors. The parts
// after a tile's two lie `tile_stride` further on.
template <size_t kVectors, size_t kParts, HalfType kType>
[[gnu::always_inline]] inline void add_halves(Registers<kVectors * kParts * 2>& totals,
                                              const Widener<kType>& widener, const uint16_t* halves,
                                              size_t columns, const float* x, size_t x_stride,
                                              size_t tile_stride = 0) {
  const float* const end = x + columns;
#pragma GCC unroll 1
  for (; x != end; ++x, halves += kTileRows) {
    for (size_t part = 0; part < kParts; ++part) {
      const v128_t packed = wasm_v128_load(halves + part / 2 * tile_stride + part % 2 * 2 * kLanes);
      const Registers<2> weights{widener.low(packed), widener.high(packed)};
      for (size_t vector = 0; vector < kVectors; ++vector) {
        const v128_t factor = wasm_v128_load32_splat(x + vector * x_stride);
        v128_t* const sums = &totals[(vector * kParts + part) * 2];
        sums[0] = multiply_add(weights[0], factor, sums[0]);
        sums[1] = multiply_add(weights[1], factor, sums[1]);
      }
    }
  }
}

template <size_t kVectors, HalfType kType>
[[gnu::noinline]] void halves_times_vectors(const Grid<float>& out, const uint16_t* tile,
                                            const Grid<const float>& x) {
  constexpr size_t kParts = kGroupsFor<kVectors> / 2;
  const Widener<kType> widener;
  for (size_t row = 0; row < kTileRows; row += 2 * kLanes * kParts) {
    Registers<kVectors * kParts * 2> totals{};
    add_halves<kVectors, kParts>(totals, widener, tile + row, x.columns, x.values, x.row_stride);
    for (size_t i = 0; i < kVectors * kParts * 2; ++i)
      wasm_v128_store(&out.at(i / (2 * kParts), row + i % (2 * kParts) * kLanes), totals[i]);
  }
}

// As streams_times_vector.
template <HalfType kType>
[[gnu::noinline]] size_t half_streams_times_vector(float* out, HalfTiles matrix, const float* x) {
  constexpr size_t kColumnsInATurn = 16;
  const size_t columns = matrix.columns;
  const size_t stream_rows = matrix.values.size() / columns / kTileRows / kStreams * kTileRows;
  const size_t stream_size = stream_rows * columns;
  const Widener<kType> widener;
  for (size_t row = 0; row < stream_rows; row += kTileRows) {
    Registers<2 * kGroups> totals[kStreams / 2]{};  // NOLINT(modernize-avoid-c-arrays)
    for (size_t column = 0; column < columns; column += kColumnsInATurn) {
      const size_t count = std::min(kColumnsInATurn, columns - column);
      const uint16_t* halves = &matrix.values[row * columns + column * kTileRows];
#pragma GCC unroll 1
      for (size_t pair = 0; pair < kStreams / 2; ++pair) {
        Registers<2 * kGroups> sums;
        for (size_t i = 0; i < 2 * kGroups; ++i) sums[i] = totals[pair][i];
        add_halves<1, 4>(sums, widener, halves + 2 * pair * stream_size, count, x + column, 0,
                         stream_size);
        for (size_t i = 0; i < 2 * kGroups; ++i) totals[pair][i] = sums[i];
      }
    }
    for (size_t i = 0; i < kStreams * kGroups; ++i) {
      wasm_v128_store(&out[i / kGroups * stream_rows + row + i % kGroups * kLanes],
                      totals[i / (2 * kGroups)][i % (2 * kGroups)]);
    }
  }
  return kStreams * stream_rows;
}

// Widens a tile once for all the vectors, in parts that stay in the processor's nearest cache.
template <HalfType kType>
void widened_times_vectors(Grid<float> out, const uint16_t* tile, Grid<const float> x) {
  constexpr size_t kColumnsAtOnce = 192;
  const Widener<kType> widener;
  alignas(16) std::array<float, kColumnsAtOnce * kTileRows> floats;
  for (size_t column = 0; column < x.columns; column += kColumnsAtOnce) {
    const size_t count = std::min(kColumnsAtOnce, x.columns - column);
    for (size_t i = 0; i < count * kTileRows; i += 2 * kLanes) {
      const v128_t packed = wasm_v128_load(&tile[column * kTileRows + i]);
      wasm_v128_store(&floats[i], widener.low(packed));
      wasm_v128_store(&floats[i + kLanes], widener.high(packed));
    }
    multiply_grids(out, x.part(0, column, x.rows, count),
                   {floats.data(), count, kTileRows, kTileRows}, column > 0);
  }
}

template <HalfType kType>
void multiply_halves_of(Grid<float> out, HalfTiles matrix, Grid<const float> x) {
  // So many are quicker if each set widens the weights again. That is cheap for BF16.
  constexpr size_t kFewVectors = kType == HalfType::kBf16 ? 8 : 2;
  const size_t done =
      x.rows == 1 ? half_streams_times_vector<kType>(out.values, matrix, x.values) : 0;
  for (size_t row = done; row < out.columns; row += kTileRows) {
    const uint16_t* const tile = &matrix.values[row * matrix.columns];
    if (x.rows > kFewVectors) {
      widened_times_vectors<kType>(out.part(0, row, x.rows, kTileRows), tile, x);
      continue;
    }
    in_sets<4, 2, 1>(x.rows, [&]<size_t kVectors>(size_t i) {
      halves_times_vectors<kVectors, kType>(out.part(i, row, kVectors, kTileRows), tile,
                                            x.part(i, 0, kVectors, matrix.columns));
    });
  }
}

}  // namespace

void multiply_quantized(std::span<float> out, QuantizedTiles matrix, QuantizedVectors x) {
  const size_t blocks_per_tile = matrix.columns / kBlockColumns;
  const size_t rows = matrix.blocks.size() / blocks_per_tile * kTileRows;
  const size_t vectors = x.scales.size();
  const bool waits_for_memory = vectors == 1 && matrix.blocks.size() >= kBlocksOfLargeMatrix;
  const size_t done = waits_for_memory ? streams_times_vector(out.data(), matrix, x) : 0;
  for (size_t row = done; row < rows; row += kTileRows) {
    const auto tile = matrix.blocks.subspan(row / kTileRows * blocks_per_tile, blocks_per_tile);
    in_sets<4, 2, 1>(vectors, [&]<size_t kVectors>(size_t i) {
      tile_times_vectors<kVectors>(&out[i * rows + row], rows, tile, &x.values[i * matrix.columns],
                                   &x.scales[i]);
    });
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

void multiply_grids(Grid<float> out, Grid<const float> left, Grid<const float> right,
                    bool continues) {
  size_t row = 0;
  for (; row + 2 <= out.rows; row += 2) multiply_rows<2>(out, left, right, row, continues);
  if (row < out.rows) multiply_rows<1>(out, left, right, row, continues);
}

void multiply_halves(Grid<float> out, HalfTiles matrix, Grid<const float> x) {
  if (matrix.type == HalfType::kBf16) {
    multiply_halves_of<HalfType::kBf16>(out, matrix, x);
  } else {
    multiply_halves_of<HalfType::kF16>(out, matrix, x);
  }
}

}  // namespace tokenstep::kernels::simd
