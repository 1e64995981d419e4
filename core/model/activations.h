#pragma once

#include <cmath>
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
  std::span<float> all() { return values_; }
  kernels::Grid<float> grid() { return {values_.data(), count(), stride_, stride_}; }
  [[nodiscard]] size_t count() const { return values_.size() / stride_; }
  [[nodiscard]] size_t stride() const { return stride_; }

 private:
  size_t stride_;
  std::vector<float> values_;
};

// 1 / sqrt(mean(x^2) + epsilon), over the first `size` of a padded vector.
inline float inverse_rms(const kernels::Kernels& kernels, std::span<const float> x, size_t size,
                         float epsilon) {
  return 1 / std::sqrt(kernels.sum_of_squares(x) / static_cast<float>(size) + epsilon);
}

// Activations on their way into matrices. They are rounded to integers when the first
// matrix needs that, however many then read them.
class MatrixInput : public Activations {
 public:
  MatrixInput(size_t count, size_t width)
      : Activations(count, width), integers_(count * stride()), scales_(count) {}

  // After a change to the vectors of a range.
  void renew(Range range) { stale_ = range; }

  kernels::QuantizedVectors quantized(const kernels::Kernels& kernels, Range range) {
    for (; stale_.first < stale_.end; ++stale_.first) {
      const size_t i = stale_.first;
      scales_[i] =
          kernels.quantize(std::span(integers_).subspan(i * stride(), stride()), (*this)[i]);
    }
    const size_t count = range.end - range.first;
    return {std::span(integers_).subspan(range.first * stride(), count * stride()),
            std::span(scales_).subspan(range.first, count)};
  }

 private:
  Range stale_{};
  std::vector<int16_t> integers_;
  std::vector<float> scales_;
};

}  // namespace tokenstep
