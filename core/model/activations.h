#pragma once

#include <span>
#include <vector>

#include "kernels/kernels.h"

namespace tokenstep {

// The positions of a batch that are being worked on: first <= i < end.
struct Range {
  size_t first;
  size_t end;
};

// One vector for each position in a batch, padded with zeros to whole tiles.
class Activations {
 public:
  Activations(size_t count, size_t width)
      : stride_(kernels::pad_to_tile(width)), values_(count * stride_) {}

  std::span<float> operator[](size_t i) { return (*this)[Range{i, i + 1}]; }
  std::span<float> operator[](Range range) {
    return std::span(values_).subspan(range.first * stride_, (range.end - range.first) * stride_);
  }
  [[nodiscard]] size_t count() const { return values_.size() / stride_; }
  [[nodiscard]] size_t stride() const { return stride_; }

 private:
  size_t stride_;
  std::vector<float> values_;
};

// Activations on their way into matrices. They are rounded to integers once, however many
// matrices then read them.
class MatrixInput : public Activations {
 public:
  MatrixInput(size_t count, size_t width)
      : Activations(count, width), integers_(count * stride()), scales_(count) {}

  void quantize(const kernels::Kernels& kernels, Range range) {
    for (size_t i = range.first; i < range.end; ++i) {
      scales_[i] =
          kernels.quantize(std::span(integers_).subspan(i * stride(), stride()), (*this)[i]);
    }
  }

  [[nodiscard]] kernels::QuantizedVectors quantized(Range range) const {
    const size_t count = range.end - range.first;
    return {std::span(integers_).subspan(range.first * stride(), count * stride()),
            std::span(scales_).subspan(range.first, count)};
  }

 private:
  std::vector<int16_t> integers_;
  std::vector<float> scales_;
};

}  // namespace tokenstep
