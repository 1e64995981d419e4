#pragma once

#include <algorithm>
#include <limits>

#include "base/portable_math.h"
#include "base/token.h"
#include "kernels/kernels.h"

namespace tokenstep {

struct SoftmaxLoss {
  double loss;  // -ln softmax(logits)[target]
  float sum;    // Of the powers.
};

// Leaves the softmax, less its division, in `powers`, which is padded.
inline SoftmaxLoss softmax_loss(const kernels::Kernels& kernels, std::span<float> powers,
                                std::span<const float> logits, Token target) {
  std::ranges::copy(logits, powers.begin());
  std::ranges::fill(powers.subspan(logits.size()), -std::numeric_limits<float>::infinity());
  const float sum = kernels.exponentiate(powers, 1);
  return {-portable::log(static_cast<double>(powers[target]) / sum), sum};
}

}  // namespace tokenstep
