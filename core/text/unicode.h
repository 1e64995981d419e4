#pragma once

#include <cstdint>

namespace tokenstep {

// \p{L}, \p{N}, \p{White_Space}, and the rest.
enum class Category : uint8_t { kOther, kLetter, kNumber, kSpace };

Category category_of(char32_t character);

}  // namespace tokenstep
