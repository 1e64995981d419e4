#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include "decoding/pattern/character_set.h"

namespace tokenstep {

// A regular expression as a tree.
struct Syntax {
  enum class Kind : uint8_t { kCharacter, kSequence, kChoice, kRepeat };
  static constexpr size_t kNoLimit = std::numeric_limits<size_t>::max();

  Kind kind = Kind::kSequence;
  std::vector<Syntax> parts;  // A repeat has one.
  CharacterSet characters;
  std::string source;  // How those were written.
  size_t least = 0;
  size_t most = 0;
  // Whether a branch of the whole pattern has a ^ or a $. Only a search heeds them.
  bool is_at_start = false;
  bool is_at_end = false;
};

// Reads the regular part of JavaScript's syntax, by code point. Throws InputError for the rest.
Syntax parse_pattern(std::string_view utf8);

}  // namespace tokenstep
