#include "sampling/history.h"

#include <algorithm>

namespace tokenstep {

std::vector<uint32_t> History::count_last(size_t length, size_t vocabulary) const {
  std::vector<uint32_t> counts(vocabulary);
  for (const Token token : tokens.last(std::min(length, tokens.size()))) ++counts[token];
  return counts;
}

std::vector<uint32_t> History::count_from(size_t start, size_t vocabulary) const {
  if (start == 0 && !totals.empty()) return {totals.begin(), totals.end()};
  return count_last(tokens.size() - std::min(start, tokens.size()), vocabulary);
}

}  // namespace tokenstep
