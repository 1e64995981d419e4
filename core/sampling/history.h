#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/token.h"

namespace tokenstep {

class TextIndex;

// The text before a step.
struct History {
  // All of it; or, beside `totals`, as much of its end as the plan's `lookback` asks for.
  std::span<const Token> tokens;
  // How often each id occurs in the whole text. A caller that keeps count gives them, so that a
  // step costs the same however long the run is.
  std::span<const uint32_t> totals;
  TextIndex* index = nullptr;  // Of a text that is kept from step to step.

  // All three are by id.
  [[nodiscard]] std::vector<uint32_t> count_last(size_t length, size_t vocabulary) const;
  [[nodiscard]] std::vector<uint32_t> count_from(size_t start, size_t vocabulary) const;
  // The longest run that the token would complete, among those that the last `window` tokens hold
  // already. The token counts as part of it, so 0 means that it has not come up.
  [[nodiscard]] std::vector<uint32_t> repeats(size_t window, size_t vocabulary) const;
};

}  // namespace tokenstep
