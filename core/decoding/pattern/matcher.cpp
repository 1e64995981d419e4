#include "decoding/pattern/matcher.h"

#include <bit>

namespace tokenstep {
namespace {

// By the length in bytes. A character that fewer would hold is not well-formed.
constexpr std::array<char32_t, 5> kFirstOfLength{0, 0, 0x80, 0x800, 0x10000};

}  // namespace

Matcher::Matcher(std::string_view pattern, const CharacterSet& alphabet)
    : graph_(parse_pattern(pattern), alphabet) {
  state_of({});
}

uint32_t Matcher::state_of(PatternGraph::Nodes nodes) {
  const auto [entry, is_new] =
      ids_.try_emplace(std::move(nodes), static_cast<uint32_t>(states_.size()));
  if (is_new) {
    states_.push_back({&entry->first});
    states_.back().next.fill(kUnknown);
    bytes_ += sizeof(State) + sizeof(uint16_t) * entry->first.size();
  }
  return entry->second;
}

Matcher::Place Matcher::after_new(Place place, uint8_t byte) {
  const auto ones = static_cast<uint8_t>(std::countl_one(byte));
  const bool continues = ones == 1;
  if (ones > 4 || continues != (place.bytes_left > 0)) return {};
  if (continues) {
    place.bits = place.bits << 6U | (byte & 0x3FU);
    --place.bytes_left;
  } else {
    place = {place.state, byte & (0x7FU >> ones), static_cast<uint8_t>(ones == 0 ? 0 : ones - 1),
             ones};
  }
  // The characters that start with these bytes.
  const uint32_t shift = 6U * place.bytes_left;
  const char32_t first = std::max<char32_t>(place.bits << shift, kFirstOfLength[place.length]);
  const char32_t last = ((place.bits + 1) << shift) - 1;
  if (first > last) return {};
  PatternGraph::Nodes next = graph_.after(*states_[place.state].nodes, first, last);
  if (place.bytes_left > 0) return next.empty() ? Place{} : place;
  const uint32_t state = state_of(std::move(next));
  if (byte < kAscii) states_[place.state].next[byte] = state;
  return {state};
}

void Matcher::forget_all_but(Place& place) {
  PatternGraph::Nodes nodes = *states_[place.state].nodes;
  states_.clear();
  ids_.clear();
  bytes_ = 0;
  state_of({});
  place.state = state_of(std::move(nodes));
}

}  // namespace tokenstep
