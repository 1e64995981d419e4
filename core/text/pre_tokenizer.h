#pragma once

#include <cstdint>
#include <string_view>

// Before any merge, a text is cut into words, and no token crosses a cut.
namespace tokenstep {

enum class PreTokenizer : uint8_t { kGpt2, kSmolLm, kQwen2 };

// The length of the first word of a text that is not empty.
size_t first_word_length(std::u32string_view text, PreTokenizer rules);

}  // namespace tokenstep
