#include "base/error.h"

#include <array>
#include <cmath>
#include <cstdio>

namespace tokenstep {

std::string spell(double number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number > 0 ? "Infinity" : "-Infinity";
  // std::format and std::to_chars would add over 100 KB of tables to the module.
  std::array<char, 32> text{};
  const bool is_whole = number == std::floor(number) && std::abs(number) < 1e21;
  const int length = std::snprintf(text.data(), text.size(), is_whole ? "%.0f" : "%.15g", number);
  return {text.data(), static_cast<size_t>(length)};
}

void refuse(std::string_view argument, std::string_view allowed, double value) {
  throw InputError(std::string(argument) + " must be " + std::string(allowed) + "; got " +
                   spell(value) + ".");
}

void require(bool is_valid, std::string_view argument, std::string_view allowed, double value) {
  if (!is_valid) refuse(argument, allowed, value);
}

void require_whole(std::string_view argument, double value, double least, double most) {
  if (value >= least && value <= most && value == std::floor(value)) return;
  refuse(argument, "a whole number from " + spell(least) + " to " + spell(most), value);
}

}  // namespace tokenstep
