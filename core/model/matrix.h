#pragma once

#include <vector>

#include "gguf/gguf.h"
#include "kernels/kernels.h"
#include "model/activations.h"

namespace tokenstep {

// A tensor's weights as floats, row by row. Throws if any is not finite.
std::vector<float> read_floats(const gguf::Tensor& tensor);

// Weights repacked into the kernels' tiles. Q8_0 stays quantised; F16 is widened to F32.
class Matrix {
 public:
  explicit Matrix(const gguf::Tensor& tensor);

  // out[i] = this * x[i], for each i in the range.
  void multiply(const kernels::Kernels& kernels, Activations& out, MatrixInput& x,
                Range range) const;

 private:
  void repack_quantized(const gguf::Tensor& tensor);
  void repack_floats(const gguf::Tensor& tensor);

  size_t columns_;
  // One of the two is empty.
  std::vector<kernels::QuantizedBlock> blocks_;
  std::vector<float> floats_;
};

}  // namespace tokenstep
