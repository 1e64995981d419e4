// The three steps of Unicode's Annex 15: decompose, put the marks in order, and compose.

#include "text/nfc.h"

#include <array>
#include <map>
#include <numeric>

#include "text/nfc_tables.h"
#include "text/run_table.h"

namespace tokenstep {
namespace {

constexpr char32_t kFirstMark = 0x300;
constexpr uint32_t kClasses = 256;

// A Hangul syllable is a leading consonant, a vowel and perhaps a trailing consonant.
constexpr char32_t kFirstSyllable = 0xAC00;
constexpr char32_t kFirstLead = 0x1100;
constexpr char32_t kFirstVowel = 0x1161;
constexpr char32_t kNoTrail = 0x11A7;
constexpr uint32_t kLeads = 19;
constexpr uint32_t kVowels = 21;
constexpr uint32_t kTrails = 28;

uint32_t combining_class(char32_t character) {
  static const RunTable table(kCombiningClassRuns, kClasses);
  return character < kFirstMark ? 0 : table[character];
}

uint64_t pair_of(uint64_t first, uint64_t second) { return first << 32U | second; }

struct Equivalents {
  std::map<uint64_t, uint64_t> pair_of_whole;
  std::map<uint64_t, uint64_t> whole_of_pair;

  Equivalents() {
    int32_t whole = 0;
    int32_t first = 0;
    int32_t second = 0;
    for (size_t i = 0; i < kWholeSteps.size(); ++i) {
      whole += kWholeSteps[i];
      first += kFirstPartSteps[i];
      second += kSecondPartSteps[i];
      const uint64_t pair = pair_of(static_cast<uint64_t>(first), static_cast<uint64_t>(second));
      const auto character = static_cast<uint64_t>(whole / 2);
      pair_of_whole[character] = pair;
      if (whole % 2 == 1) whole_of_pair[pair] = character;
    }
  }
};

const Equivalents& equivalents() {
  static const Equivalents all;
  return all;
}

// Or 0.
uint64_t look_up(const std::map<uint64_t, uint64_t>& table, uint64_t key) {
  const auto found = table.find(key);
  return found == table.end() ? 0 : found->second;
}

// A syllable is left whole, since its parts would only be composed again.
void add_decomposed(PlacedText& text, char32_t character, uint32_t offset) {
  const uint64_t pair = character < 0x80 ? 0 : look_up(equivalents().pair_of_whole, character);
  if (pair == 0) {
    text.add(character, offset);
    return;
  }
  add_decomposed(text, static_cast<char32_t>(pair >> 32U), offset);
  if (const auto second = static_cast<char32_t>(pair)) text.add(second, offset);
}

// A counting sort, since nothing limits how many marks a letter has.
void sort_marks(std::span<char32_t> marks) {
  std::array<size_t, kClasses + 1> next{};
  for (const char32_t mark : marks) ++next[combining_class(mark) + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  for (const char32_t mark : std::u32string(marks.begin(), marks.end())) {
    marks[next[combining_class(mark)]++] = mark;
  }
}

void order_marks(std::span<char32_t> text) {
  for (size_t start = 0, end = 0; start < text.size(); start = ++end) {
    while (end < text.size() && combining_class(text[end]) != 0) ++end;
    if (end - start > 1) sort_marks(text.subspan(start, end - start));
  }
}

// Or 0.
char32_t composite(char32_t first, char32_t second) {
  if (second < kFirstMark) return 0;
  if (first - kFirstLead < kLeads && second - kFirstVowel < kVowels) {
    return kFirstSyllable + ((first - kFirstLead) * kVowels + (second - kFirstVowel)) * kTrails;
  }
  const uint32_t syllable = first - kFirstSyllable;
  if (syllable < kLeads * kVowels * kTrails && syllable % kTrails == 0 && second > kNoTrail &&
      second < kNoTrail + kTrails) {
    return first + (second - kNoTrail);
  }
  return static_cast<char32_t>(look_up(equivalents().whole_of_pair, pair_of(first, second)));
}

void compose(PlacedText& text) {
  std::u32string& characters = text.characters;
  size_t kept = 0;
  size_t starter = 0;  // The last of class 0. No composite starts with a mark, so 0 does for none.
  uint32_t last_class = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const uint32_t own_class = combining_class(characters[i]);
    const bool is_blocked = kept == 0 || (starter + 1 < kept && last_class >= own_class);
    if (const char32_t whole = is_blocked ? 0 : composite(characters[starter], characters[i])) {
      characters[starter] = whole;
      continue;
    }
    if (own_class == 0) starter = kept;
    last_class = own_class;
    characters[kept] = characters[i];
    text.offsets[kept++] = text.offsets[i];
  }
  text.resize(kept);
}

}  // namespace

PlacedText to_nfc(const PlacedText& text) {
  PlacedText result;
  for (size_t i = 0; i < text.size(); ++i) {
    add_decomposed(result, text.characters[i], text.offsets[i]);
  }
  order_marks(result.characters);
  compose(result);
  return result;
}

}  // namespace tokenstep
