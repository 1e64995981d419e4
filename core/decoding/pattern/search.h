#pragma once

#include <optional>
#include <string_view>

namespace tokenstep {

// In UTF-16 units.
struct PatternMatch {
  size_t start;
  size_t end;
};

// The longest of the matches that start first, anywhere in a text. Here ^ and $ mean its ends. The
// time is linear in its length. Throws InputError for a pattern that cannot be used.
std::optional<PatternMatch> find_pattern(std::string_view pattern, std::u16string_view text);

}  // namespace tokenstep
