#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tokenstep {

inline constexpr std::string_view kHexDigits = "0123456789ABCDEF";

constexpr bool is_surrogate(char32_t character) {
  return character >= 0xD800 && character <= 0xDFFF;
}

std::string to_utf8(char32_t character);

// Nothing unless `text` is exactly one well-formed character.
std::optional<char32_t> single_character(std::string_view text);

// Advances `offset`. Half a surrogate pair comes back as itself, and no vocabulary holds one.
char32_t next_character(std::u16string_view text, size_t& offset);

// Well-formed UTF-8, in which each byte that is not part of a whole character reads as "<0xE2>".
std::string legible(std::string_view bytes);

std::u32string to_utf32(std::u16string_view text);

// Nothing unless `text` is well-formed.
std::optional<std::u16string> to_utf16(std::string_view text);

}  // namespace tokenstep
