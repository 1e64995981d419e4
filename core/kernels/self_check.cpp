#include <algorithm>

#include "kernels/kernels.h"

namespace tokenstep::kernels {
namespace {

constexpr size_t kVectors = 7;  // Sets of four, two and one.
using Answer = std::array<float, kVectors * kTileRows>;

// Values of both signs with no short pattern.
int scrambled(size_t i) { return static_cast<int>(i * 7919 % 255) - 127; }

// Chains every kernel, so that a fault in any of them reaches the answer.
Answer solve(const Kernels& kernels) {
  std::array<float, kVectors * kBlockColumns * kTileRows> numbers{};
  for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = static_cast<float>(scrambled(i)) / 97;
  QuantizedBlock block{};
  block.scales.fill(0.003F);
  for (size_t i = 0; i < block.weights.size(); ++i) {
    block.weights[i] = static_cast<int8_t>(scrambled(3 * i));
  }

  std::array<int16_t, kVectors * kBlockColumns> integers{};
  std::array<float, kVectors> scales{};
  scales.fill(kernels.quantize(integers, std::span(numbers).first(integers.size())));
  Answer gate{};
  kernels.multiply_quantized(gate, {{&block, 1}, kBlockColumns}, {integers, scales});
  Answer answer{};
  std::array<uint16_t, kTileRows * kVectors> halves{};
  // With the top bit of each exponent clear, they are finite and small in either type.
  for (size_t i = 0; i < halves.size(); ++i) halves[i] = (i * 7919 | 0x3800U) & 0xBFFFU;
  for (const HalfType type : {HalfType::kF16, HalfType::kBf16}) {
    kernels.multiply_halves({answer.data(), kVectors, kTileRows, kTileRows},
                            {halves, kVectors, type}, {numbers.data(), kVectors, kVectors, 1});
    kernels.combine(gate, 1, gate, 1, answer);
  }
  std::array<FloatProduct, kVectors> products{};
  for (size_t i = 0; i < kVectors; ++i) {
    products[i] = {std::span(answer).subspan(i * kTileRows, kTileRows),
                   std::span(gate).first(kBlockColumns + i), i > 0};
  }
  kernels.multiply_float(products, {numbers, gate.size()});
  kernels.rotate(answer, numbers, gate);
  kernels.gelu(gate);
  kernels.swiglu(answer, gate);
  const auto spare = std::span(numbers).last(answer.size());
  const Grid<float> square{numbers.data(), kTileRows, kTileRows, kTileRows};
  kernels.transpose(square, square.part(kTileRows, 0, kTileRows, kTileRows));
  kernels.multiply_grids({answer.data(), kVectors, kTileRows, kTileRows},
                         square.transposed().part(0, 0, kVectors, kTileRows), square, true);
  kernels.to_probabilities(spare, answer, 0.01F);
  kernels.softmax_backward(gate, spare, 0.25F);
  kernels.swiglu_backward(spare, gate, answer);
  kernels.norm_backward(answer, gate, spare, std::span(numbers).first(answer.size()), numbers,
                        0.5F);
  kernels.apply_gains(answer, answer, 0.01F, std::span(numbers).first(answer.size()));
  kernels.combine(answer, 0.5F, answer, 0.01F, gate);
  const float squares = kernels.sum_of_squares(answer);
  answer[0] += kernels.exponentiate(answer, 0.125F) + squares;
  return answer;
}

}  // namespace

#ifdef TOKENSTEP_SIMD
const Kernels& fastest() { return kSimd; }
#else
const Kernels& fastest() { return kScalar; }
#endif

bool passes_self_check(const Kernels& candidate) { return solve(candidate) == solve(kScalar); }

}  // namespace tokenstep::kernels
