#pragma once

#include <cstdint>

namespace tokenstep {

// \p{L}, \p{N}, \p{White_Space}, and the rest.
enum class Category : uint8_t { kOther, kLetter, kNumber, kSpace };

Category category_of(char32_t character);

// \p{M}: an accent, or a vowel sign, that belongs to the letter before it.
bool is_mark(char32_t character);
bool is_han(char32_t character);

}  // namespace tokenstep
