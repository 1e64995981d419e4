#include "text/utf8.h"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace tokenstep {
namespace {

// As many bytes as the first one calls for.
std::string_view first_sequence(std::string_view bytes) {
  const int length = std::max(1, std::countl_one(static_cast<uint8_t>(bytes.front())));
  return bytes.substr(0, static_cast<size_t>(length));
}

}  // namespace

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

char32_t next_character(std::u16string_view text, size_t& offset) {
  const char32_t first = text[offset++];
  if ((first & 0xFC00U) != 0xD800 || offset == text.size() || (text[offset] & 0xFC00U) != 0xDC00) {
    return first;
  }
  return 0x10000 + ((first & 0x3FFU) << 10U) + (text[offset++] & 0x3FFU);
}

std::u32string to_utf32(std::u16string_view text) {
  std::u32string characters;
  for (size_t offset = 0; offset < text.size();) characters += next_character(text, offset);
  return characters;
}

std::string legible(std::string_view bytes) {
  std::string text;
  size_t whole = 0;  // So many of the first bytes are whole characters, which are copied at once.
  while (whole < bytes.size()) {
    const auto byte = static_cast<uint8_t>(bytes[whole]);
    const std::string_view sequence = first_sequence(bytes.substr(whole));
    if (byte < 0x80 || single_character(sequence)) {
      whole += sequence.size();
      continue;
    }
    text += bytes.substr(0, whole);
    text += {'<', '0', 'x', kHexDigits[byte / 16], kHexDigits[byte % 16], '>'};
    bytes.remove_prefix(whole + 1);
    whole = 0;
  }
  text += bytes;
  return text;
}

std::optional<std::u16string> to_utf16(std::string_view text) {
  std::u16string units;
  while (!text.empty()) {
    const std::string_view sequence = first_sequence(text);
    const std::optional<char32_t> character = single_character(sequence);
    if (!character) return std::nullopt;
    if (*character >= 0x10000) units += static_cast<char16_t>(0xD7C0 + (*character >> 10U));
    units +=
        static_cast<char16_t>(*character >= 0x10000 ? 0xDC00 | (*character & 0x3FFU) : *character);
    text.remove_prefix(sequence.size());
  }
  return units;
}

}  // namespace tokenstep
