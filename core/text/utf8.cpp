#include "text/utf8.h"

#include <cstdint>

namespace tokenstep {

std::string to_utf8(char32_t character) {
  if (character < 0x80) return {static_cast<char>(character)};
  const size_t length = 2U + (character >= 0x800 ? 1U : 0U) + (character >= 0x10000 ? 1U : 0U);
  std::string text(length, '\0');
  for (size_t i = length - 1; i > 0; --i, character >>= 6U) {
    text[i] = static_cast<char>(0x80U | (character & 0x3FU));
  }
  text[0] = static_cast<char>((0xF00U >> length) | character);
  return text;
}

std::optional<char32_t> single_character(std::string_view text) {
  if (text.empty() || text.size() > 4) return std::nullopt;
  char32_t character = static_cast<uint8_t>(text[0]) & (0xFFU >> text.size());
  for (const char byte : text.substr(1)) {
    character = character << 6U | (static_cast<uint8_t>(byte) & 0x3FU);
  }
  // Only the one correct spelling of a character encodes back to itself.
  if (character > 0x10FFFF || is_surrogate(character) || to_utf8(character) != text) {
    return std::nullopt;
  }
  return character;
}

}  // namespace tokenstep
