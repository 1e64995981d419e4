#pragma once

#include "sampling/parameter.h"

namespace tokenstep {

const Parameter& pattern_parameter();
const Parameter& prompt_length_parameter();

// Those that belong to no stage.
std::span<const Parameter> text_parameters();

// What the settings ask of the new text as a whole.
struct TextRules {
  std::string pattern;  // Empty for none.
  Names stops;
  double length_penalty = 0;
  // Where the new text starts, and the part of it that must match, if the caller said so.
  std::optional<size_t> start;
  std::optional<size_t> pattern_start;
};

// Throws InputError for a value out of range. The pattern is not read yet.
TextRules read_text_rules(const Settings& settings);

}  // namespace tokenstep
