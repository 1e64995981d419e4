#pragma once

#include <span>
#include <vector>

#include "decoding/next_logits.h"
#include "sampling/plan.h"
#include "text/tokenizer.h"

namespace tokenstep {

// The new tokens of `count` steps.
std::vector<Token> generate(const NextLogits& next_logits, Encoding prompt, size_t vocabulary,
                            const Plan& plan, uint64_t seed, double count);

}  // namespace tokenstep
