#include "text/categories.h"

#include <algorithm>
#include <span>
#include <vector>

#include "text/unicode_runs.h"

namespace tokenstep {
namespace {

constexpr uint32_t kValues = 4;

class RunTable {
 public:
  explicit RunTable(std::span<const uint32_t> runs) {
    uint32_t start = 0;
    for (const uint32_t run : runs) {
      starts_.push_back(start * kValues + run % kValues);
      start += run / kValues;
    }
  }

  uint32_t operator[](char32_t character) const {
    return *std::prev(std::ranges::lower_bound(starts_, (character + 1) * kValues)) % kValues;
  }

 private:
  std::vector<uint32_t> starts_;  // Each run's first code point, times four, plus its value.
};

uint32_t mark_or_han(char32_t character) {
  static const RunTable table(kMarkAndHanRuns);
  return character < 0x80 ? 0 : table[character];
}

}  // namespace

Category category_of(char32_t character) {
  if ((character | 0x20U) - U'a' < 26) return Category::kLetter;
  static const RunTable table(kUnicodeRuns);
  return static_cast<Category>(table[character]);
}

bool is_mark(char32_t character) { return mark_or_han(character) == 1; }
bool is_han(char32_t character) { return mark_or_han(character) == 2; }

}  // namespace tokenstep
