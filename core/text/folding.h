#pragma once

#include <optional>
#include <string_view>

namespace tokenstep {

// The plain twin of a character that people type without meaning anything else by it. The twin of
// an invisible character or a combining accent is the empty string.
std::optional<std::u32string_view> plain_twin(char32_t character);

}  // namespace tokenstep
