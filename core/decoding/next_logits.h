#pragma once

#include <functional>
#include <span>

#include "base/token.h"

namespace tokenstep {

// A model, as decoding sees it. The logits are valid until the next call.
using NextLogits = std::function<std::span<const float>(std::span<const Token>)>;

}  // namespace tokenstep
