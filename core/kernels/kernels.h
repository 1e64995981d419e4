#pragma once

#include <span>

#include "kernels/layout.h"

// The model's inner loops. Vectors are padded to a whole number of tiles unless a comment says not.
namespace tokenstep::kernels {

struct Kernels {
  // Rounds x to 16-bit integers, and returns the scale that restores it.
  float (*quantize)(std::span<int16_t> out, std::span<const float> x);

  // out[i] = matrix * x[i], for each vector of x. out: [vectors][rows]
  void (*multiply_quantized)(std::span<float> out, QuantizedTiles matrix, QuantizedVectors x);

  // The same for 16-bit weights, with the bits that multiply_float gives once they are widened.
  void (*multiply_halves)(Grid<float> out, HalfTiles matrix, Grid<const float> x);

  // Attention is two of these: keys * queries, then values * weights. In 16-bit integers it would
  // save 8% of a step, but move logits by up to 0.003 and so change saved runs.
  void (*multiply_float)(std::span<const FloatProduct> products, FloatTiles matrix);

  // out = left * right, or out += that. Each sum runs as in multiply_float. Only `left` may be
  // transposed, and `out` has whole tiles of columns.
  void (*multiply_grids)(Grid<float> out, Grid<const float> left, Grid<const float> right,
                         bool continues);

  // out = the transpose of x, whose columns are whole tiles.
  void (*transpose)(Grid<float> out, Grid<const float> x);

  // out = a * x + b * y. It may be either of them.
  void (*combine)(std::span<float> out, float a, std::span<const float> x, float b,
                  std::span<const float> y);

  // out = x * scale * gains. The gains need no padding.
  void (*apply_gains)(std::span<float> out, std::span<const float> x, float scale,
                      std::span<const float> gains);

  float (*sum_of_squares)(std::span<const float> x);

  // x = e^(scale * (x - max x)), and returns the sum: a softmax, less the division.
  float (*exponentiate)(std::span<float> x, float scale);

  // Turns each adjacent pair: x[i] = x[i] * cos[i] + x[its partner] * sin[i].
  void (*rotate)(std::span<float> x, std::span<const float> cos, std::span<const float> sin);

  // gate = silu(gate) * up
  void (*swiglu)(std::span<float> gate, std::span<const float> up);

  // x = gelu(x), in the approximation by tanh that GPT-2 was trained with.
  void (*gelu)(std::span<float> x);

  // The rest serve the backward pass, where d_x is the loss's derivative by x.

  // out = powers * scale, or 0 where that is negligible, since subnormals are slow.
  void (*to_probabilities)(std::span<float> out, std::span<const float> powers, float scale);

  // For weights = softmax(scale * scores): d_weights becomes d_scores.
  void (*softmax_backward)(std::span<float> d_weights, std::span<const float> weights, float scale);

  // For hidden = swiglu(gate, up): gate and up become d_gate and d_up.
  void (*swiglu_backward)(std::span<float> gate, std::span<float> up,
                          std::span<const float> d_hidden);

  // For h = x * scale * gains, where scale is 1 / the root mean square of x: adds to d_x and
  // d_gains.
  void (*norm_backward)(std::span<float> d_x, std::span<float> d_gains, std::span<const float> d_h,
                        std::span<const float> x, std::span<const float> gains, float scale);
};

// The two sets give the same bits.
extern constinit const Kernels kScalar;
extern constinit const Kernels kSimd;

// The SIMD set, in a build that has it.
const Kernels& fastest();

// Whether `candidate` matches the scalar kernels on a fixed problem. Some browsers have shipped
// SIMD instructions that compute wrongly.
bool passes_self_check(const Kernels& candidate);

}  // namespace tokenstep::kernels
