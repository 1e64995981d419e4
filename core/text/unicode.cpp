#include "text/unicode.h"

#include <algorithm>
#include <vector>

#include "text/unicode_runs.h"

namespace tokenstep {
namespace {

constexpr uint32_t kCategories = 4;

// Each run's first code point, times four, plus its category.
std::vector<uint32_t> unpack_runs() {
  std::vector<uint32_t> starts;
  uint32_t start = 0;
  for (const uint32_t run : kUnicodeRuns) {
    starts.push_back(start * kCategories + run % kCategories);
    start += run / kCategories;
  }
  return starts;
}

}  // namespace

Category category_of(char32_t character) {
  if ((character | 0x20U) - U'a' < 26) return Category::kLetter;
  static const std::vector<uint32_t> starts = unpack_runs();
  const auto after = std::ranges::lower_bound(starts, (character + 1) * kCategories);
  return static_cast<Category>(*std::prev(after) % kCategories);
}

}  // namespace tokenstep
