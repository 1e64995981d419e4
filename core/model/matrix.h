#pragma once

#include <vector>

#include "gguf/gguf.h"
#include "kernels/kernels.h"
#include "model/activations.h"

namespace tokenstep {

// In 8 bits, floats are rounded as llama.cpp's converter rounds them to Q8_0.
enum class Precision : uint8_t { kPublished, k8Bit };

// Some of a tensor's weights. Throws if any is not finite.
std::vector<float> read_floats(const gguf::Tensor& tensor, Bytes bytes);

// Weights repacked into the kernels' tiles. Floats keep their size, and all else becomes Q8_0.
class Matrix {
 public:
  // Whether such floats become Q8_0, which needs whole blocks.
  static bool rounds(size_t columns, const gguf::NumberFormat& format, Precision precision);
  static uint64_t bytes_for(size_t rows, size_t columns, const gguf::NumberFormat& format,
                            Precision precision);

  Matrix() = default;
  // It takes its memory with its first row, so a file that only claims to be large takes none.
  Matrix(size_t rows, size_t columns, Precision precision = Precision::kPublished)
      : rows_(rows), columns_(columns), precision_(precision) {}

  // All rows come from one tensor. Part of a row is whole blocks of 32 columns, or all the rest.
  void set_row(size_t row, const gguf::Tensor& tensor, Bytes bytes, size_t first_column = 0);
  // All at once, as floats. Its columns are whole tiles.
  void assign(const kernels::Kernels& kernels, kernels::Grid<const float> weights);
  void copy_row(std::span<float> out, size_t row) const;

  [[nodiscard]] size_t size() const { return rows_ * columns_; }
  [[nodiscard]] bool has_floats() const { return blocks_.empty(); }

  // this * x[i] for each i in the range, as the rows of `out`.
  void multiply(const kernels::Kernels& kernels, std::span<float> out, MatrixInput& x,
                Range range) const;

 private:
  void set_halves(size_t row, const gguf::Tensor& tensor, Bytes bytes, size_t first_column);
  void set_blocks(size_t row, const gguf::Tensor& tensor, Bytes bytes, size_t first_column);

  size_t rows_ = 0;
  size_t columns_ = 0;
  Precision precision_{};
  // Two of the three are empty.
  std::vector<kernels::QuantizedBlock> blocks_;
  std::vector<float> floats_;
  std::vector<uint16_t> halves_;
  kernels::HalfType half_type_{};
};

}  // namespace tokenstep
