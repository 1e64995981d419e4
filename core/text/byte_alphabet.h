#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Vocabularies of GPT-2's kind write each byte as one visible character, such as "Ġ" for the space.
namespace tokenstep {

char32_t symbol_of_byte(uint8_t byte);

// The bytes that a UTF-8 text of such symbols stands for. Nothing if it holds anything else.
std::optional<std::string> bytes_of_symbols(std::string_view symbols);

}  // namespace tokenstep
