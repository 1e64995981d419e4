#pragma once

#include <span>
#include <vector>

#include "decoding/next_logits.h"
#include "sampling/plan.h"
#include "text/tokenizer.h"

namespace tokenstep {

// The new tokens of `count` steps, or of fewer if one of them is among `ends`.
std::vector<Token> generate(const NextLogits& next_logits, Encoding prompt, size_t vocabulary,
                            const Plan& plan, uint64_t seed, double count,
                            std::span<const Token> ends = {});

}  // namespace tokenstep
