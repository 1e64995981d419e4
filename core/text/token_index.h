#pragma once

#include <bit>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "base/token.h"

namespace tokenstep {

// Finds a token by its text, which must outlive the index. It is one flat table, since to allocate
// a node for each of Qwen's 152,000 tokens would hold up a page.
class TokenIndex {
 public:
  // For at most so many tokens.
  explicit TokenIndex(size_t most) : slots_(std::bit_ceil(2 * most + 1)) { entries_.reserve(most); }

  // False if the text already has a token, which it keeps.
  bool add(std::string_view text, Token token) {
    uint32_t& slot = slots_[place_of(text)];
    if (slot != 0) return false;
    entries_.push_back({text, token});
    slot = static_cast<uint32_t>(entries_.size());
    return true;
  }

  [[nodiscard]] std::optional<Token> find(std::string_view text) const {
    const uint32_t slot = slots_[place_of(text)];
    return slot == 0 ? std::nullopt : std::optional(entries_[slot - 1].token);
  }

 private:
  struct Entry {
    std::string_view text;
    Token token;
  };

  // The slot that has the text, or else the empty one that it would take.
  [[nodiscard]] size_t place_of(std::string_view text) const {
    const size_t mask = slots_.size() - 1;
    size_t place = std::hash<std::string_view>()(text) & mask;
    while (slots_[place] != 0 && entries_[slots_[place] - 1].text != text)
      place = (place + 1) & mask;
    return place;
  }

  std::vector<uint32_t> slots_;  // Each is 0, or one more than an entry's place.
  std::vector<Entry> entries_;
};

}  // namespace tokenstep
