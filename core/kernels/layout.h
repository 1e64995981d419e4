#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

// Matrices are cut into tiles of 16 rows, and stored with a tile's rows side by side. Each SIMD
// lane then owns one row and sums it left to right, exactly as a scalar loop does.
namespace tokenstep::kernels {

inline constexpr size_t kLanes = 4;
inline constexpr size_t kTileRows = 16;
inline constexpr size_t kBlockColumns = 32;

constexpr size_t pad_to_tile(size_t count) {
  return (count + kTileRows - 1) / kTileRows * kTileRows;
}

// Where an element lies in float tiles, which are laid out [tile][column][row].
constexpr size_t float_index(size_t row, size_t column, size_t columns) {
  return (row / kTileRows * columns + column) * kTileRows + row % kTileRows;
}

struct FloatTiles {
  std::span<const float> values;
  size_t columns;
};

// out = matrix * x, over the first out.size() rows and x.size() columns. x needs no padding.
struct FloatProduct {
  std::span<float> out;
  std::span<const float> x;
  // Goes on from the sums in `out`, with the bits that one longer product would give.
  bool continues = false;
};

// The two floats of 16 bits.
enum class HalfType : uint8_t { kF16, kBf16 };

// Exact, for any that is finite. An F16's bits, moved into a float's places, are 2^112 too small.
inline constexpr uint32_t kF16Bits = 0x8FFFE000;
inline constexpr float kF16Gain = 0x1p112F;
constexpr float widen(uint16_t half, HalfType type) {
  const uint32_t high = uint32_t{half} << 16U;
  if (type == HalfType::kBf16) return std::bit_cast<float>(high);
  return std::bit_cast<float>(static_cast<uint32_t>(static_cast<int32_t>(high) >> 3) & kF16Bits) *
         kF16Gain;
}

// As float tiles, but a lane holds two rows that are four apart, so a shift and a mask widen them.
constexpr size_t half_index(size_t row, size_t column, size_t columns) {
  const size_t place = row % kTileRows / 8 * 8 + row % kLanes * 2 + row / kLanes % 2;
  return (row / kTileRows * columns + column) * kTileRows + place;
}

struct HalfTiles {
  std::span<const uint16_t> values;
  size_t columns;
  HalfType type;
};

// A matrix of floats in another's memory, with any strides.
template <typename Float>
struct Grid {
  Float* values;
  size_t rows;
  size_t columns;
  size_t row_stride;
  size_t column_stride = 1;

  operator Grid<const Float>() const { return {values, rows, columns, row_stride, column_stride}; }

  [[nodiscard]] Float& at(size_t row, size_t column) const {
    return values[row * row_stride + column * column_stride];
  }
  // Where a row's numbers lie side by side.
  std::span<Float> operator[](size_t row) const { return {&at(row, 0), columns}; }
  [[nodiscard]] Grid transposed() const {
    return {values, columns, rows, column_stride, row_stride};
  }
  [[nodiscard]] Grid part(size_t row, size_t column, size_t row_count, size_t column_count) const {
    return {&at(row, column), row_count, column_count, row_stride, column_stride};
  }
};

// Sixteen Q8_0 blocks, one from each row of a tile.
struct alignas(16) QuantizedBlock {
  std::array<float, kTileRows> scales;
  std::array<int8_t, kTileRows * kBlockColumns> weights;

  // [pair of columns][row][2], because the dot instruction multiplies and adds in pairs.
  static constexpr size_t index(size_t row, size_t column) {
    return (column / 2 * kTileRows + row) * 2 + column % 2;
  }
};

struct QuantizedTiles {
  std::span<const QuantizedBlock> blocks;  // [tile][columns / 32]
  size_t columns;
};

// Vector i is values[i * columns ...] * scales[i].
struct QuantizedVectors {
  std::span<const int16_t> values;
  std::span<const float> scales;
};

}  // namespace tokenstep::kernels
