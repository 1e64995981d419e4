#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tokenstep {

constexpr bool is_surrogate(char32_t character) {
  return character >= 0xD800 && character <= 0xDFFF;
}

std::string to_utf8(char32_t character);

// Nothing unless `text` is exactly one well-formed character.
std::optional<char32_t> single_character(std::string_view text);

}  // namespace tokenstep
