#include "text/byte_alphabet.h"

#include <algorithm>
#include <array>

#include "text/utf8.h"

namespace tokenstep {
namespace {

// A byte that is visible in Latin-1 stands for itself. The others count up from U+0100.
constexpr std::array<char32_t, 256> kSymbols = [] {
  std::array<char32_t, 256> symbols{};
  char32_t spare = 0x100;
  for (char32_t byte = 0; byte < symbols.size(); ++byte) {
    const bool is_visible = (byte > 0x20 && byte < 0x7F) || (byte > 0xA0 && byte != 0xAD);
    symbols[byte] = is_visible ? byte : spare++;
  }
  return symbols;
}();

// By symbol; -1 for one that stands for no byte.
constexpr auto kBytes = [] {
  std::array<int16_t, std::ranges::max(kSymbols) + 1> bytes{};
  bytes.fill(-1);
  for (size_t byte = 0; byte < kSymbols.size(); ++byte)
    bytes[kSymbols[byte]] = static_cast<int16_t>(byte);
  return bytes;
}();

std::optional<char32_t> symbol_in(std::string_view text) {
  const char32_t first = static_cast<uint8_t>(text[0]);
  if (first < 0x80) return first;
  if (first < 0xC2 || text.size() < 2 || (text[1] & 0xC0) != 0x80) return std::nullopt;
  return (first - 0xC0) << 6U | (static_cast<uint8_t>(text[1]) & 0x3FU);
}

std::optional<char> byte_of_symbol(std::string_view text) {
  const std::optional<char32_t> symbol = symbol_in(text);
  if (!symbol || *symbol >= kBytes.size() || kBytes[*symbol] < 0) return std::nullopt;
  return static_cast<char>(kBytes[*symbol]);
}

}  // namespace

char32_t symbol_of_byte(uint8_t byte) { return kSymbols[byte]; }

std::optional<std::string> bytes_of_symbols(std::string_view symbols) {
  std::string bytes;
  for (size_t start = 0; start < symbols.size();) {
    // No symbol takes more than two bytes of UTF-8.
    const size_t length = static_cast<uint8_t>(symbols[start]) < 0x80 ? 1 : 2;
    const std::optional<char> byte = byte_of_symbol(symbols.substr(start, length));
    if (!byte) return std::nullopt;
    bytes += *byte;
    start += length;
  }
  return bytes;
}

}  // namespace tokenstep
