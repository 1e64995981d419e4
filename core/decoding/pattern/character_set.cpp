#include "decoding/pattern/character_set.h"

#include <algorithm>

namespace tokenstep {

std::vector<CharacterSet::Range>::const_iterator CharacterSet::reaching(char32_t character) const {
  return std::ranges::lower_bound(ranges_, character, {}, &Range::last);
}

void CharacterSet::add(char32_t first, char32_t last) {
  const auto begin = reaching(first == 0 ? 0 : first - 1);
  auto end = begin;
  for (; end != ranges_.end() && end->first <= last + 1; ++end) {
    first = std::min(first, end->first);
    last = std::max(last, end->last);
  }
  ranges_.insert(ranges_.erase(begin, end), {first, last});
}

void CharacterSet::add(const CharacterSet& other) {
  for (const auto& [first, last] : other.ranges_) add(first, last);
}

CharacterSet CharacterSet::complement() const {
  CharacterSet rest;
  char32_t next = 0;
  for (const auto& [first, last] : ranges_) {
    if (first > next) rest.add(next, first - 1);
    next = last + 1;
  }
  if (next <= kLastCharacter) rest.add(next, kLastCharacter);
  return rest;
}

CharacterSet CharacterSet::within(const CharacterSet& other) const {
  CharacterSet both;
  for (const auto& [first, last] : ranges_) {
    for (auto at = other.reaching(first); at != other.ranges_.end() && at->first <= last; ++at) {
      both.add(std::max(first, at->first), std::min(last, at->last));
    }
  }
  return both;
}

bool CharacterSet::has_any_of(char32_t first, char32_t last) const {
  const auto found = reaching(first);
  return found != ranges_.end() && found->first <= last;
}

}  // namespace tokenstep
