#include "sampling/parameter.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"

namespace tokenstep {

std::string Parameter::name_in_messages() const {
  return std::string(key) + (alias.empty() ? "" : " (" + std::string(alias) + ")");
}

Value Parameter::off_value() const {
  if (type == Type::kChoice) return std::string(choices.front());
  if (type == Type::kBias) return LogitBias{};
  if (type == Type::kNames || type == Type::kTexts) return Names{};
  if (type == Type::kText) return std::string();
  if (type == Type::kTokens) return TokenList{};
  return off;
}

void Parameter::check(const Value& value, Family family) const {
  if (value.index() != off_value().index()) {
    throw InputError(name_in_messages() + " was given a value of the wrong type.");
  }
  if (type == Type::kChoice) index_of(key, std::get<std::string>(value), choices);
  if (const auto* number = std::get_if<double>(&value)) {
    const double least = least_under == nullptr ? limits.least : least_under(family);
    const bool is_valid = std::isfinite(*number) && *number >= least && *number <= limits.most &&
                          (!limits.is_whole || *number == std::floor(*number));
    if (!is_valid) refuse(name_in_messages(), limits.in_words, *number);
  }
}

size_t index_of(std::string_view argument, std::string_view value,
                std::span<const std::string_view> allowed) {
  const auto found = std::ranges::find(allowed, value);
  if (found != allowed.end()) return static_cast<size_t>(found - allowed.begin());
  std::string message = std::string(argument) + " must be one of ";
  for (const std::string_view name : allowed) message += '"' + std::string(name) + "\", ";
  message.replace(message.size() - 2, 2, "; got \"");
  throw InputError(message + std::string(value) + "\".");
}

}  // namespace tokenstep
