#include "text/categories.h"

#include "text/run_table.h"
#include "text/unicode_runs.h"

namespace tokenstep {
namespace {

constexpr uint32_t kValues = 4;

uint32_t mark_or_han(char32_t character) {
  static const RunTable table(kMarkAndHanRuns, kValues);
  return character < 0x80 ? 0 : table[character];
}

}  // namespace

Category category_of(char32_t character) {
  if ((character | 0x20U) - U'a' < 26) return Category::kLetter;
  static const RunTable table(kUnicodeRuns, kValues);
  return static_cast<Category>(table[character]);
}

bool is_mark(char32_t character) { return mark_or_han(character) == 1; }
bool is_han(char32_t character) { return mark_or_han(character) == 2; }

}  // namespace tokenstep
