#pragma once

#include <vector>

#include "gguf/gguf.h"
#include "kernels/kernels.h"
#include "model/activations.h"

namespace tokenstep {

// One of a tensor's rows. Throws if any weight is not finite.
std::vector<float> read_floats(const gguf::Tensor& tensor, Bytes row);

// Weights repacked into the kernels' tiles. Floats of any size become F32, and all else Q8_0.
class Matrix {
 public:
  Matrix() = default;
  // It takes its memory with its first row, so a file that only claims to be large takes none.
  Matrix(size_t rows, size_t columns) : rows_(rows), columns_(columns) {}

  // All rows come from one tensor.
  void set_row(size_t row, const gguf::Tensor& tensor, Bytes bytes);
  // All at once, as floats. Its columns are whole tiles.
  void assign(const kernels::Kernels& kernels, kernels::Grid<const float> weights);
  void copy_row(std::span<float> out, size_t row) const;

  [[nodiscard]] size_t size() const { return rows_ * columns_; }

  // out[i] = this * x[i], for each i in the range.
  void multiply(const kernels::Kernels& kernels, Activations& out, MatrixInput& x,
                Range range) const;

 private:
  size_t rows_ = 0;
  size_t columns_ = 0;
  // One of the two is empty.
  std::vector<kernels::QuantizedBlock> blocks_;
  std::vector<float> floats_;
};

}  // namespace tokenstep
