#pragma once

#include <cstdint>
#include <span>

#include "base/message.h"

namespace tokenstep {

// A caller's value of any type, as a binding found it. The core decides whether it will do.
struct Given {
  // web/engine/bindings.ts and Python's _given.py send these by number.
  enum class Type : uint8_t { kText, kList, kTable, kOther, kOmitted, kNumber };

  Type type = Type::kOmitted;
  double number = 0;
  std::u16string text;       // Of kOther and kOmitted, what the caller's language calls the value.
  std::vector<Given> items;  // Of a table, keys and values in turn.
  double cut_from = 0;       // The whole length of a text or list that was too long to copy.

  // For a message's "got {value}".
  [[nodiscard]] MessageValue described() const;
  [[nodiscard]] std::string utf8() const;
  // One of a set of names. Whoever knows the set refuses any other, and lists them.
  [[nodiscard]] std::string as_name(std::string_view argument) const;
  [[nodiscard]] size_t as_whole(std::string_view setting, size_t least, size_t most) const;
  // Throws InputError unless it is a whole, well-formed text.
  [[nodiscard]] std::string as_text(const MessageValue& setting) const;
};

// The start of a text, between quotes and with JSON's escapes.
std::string as_typed(std::string_view utf8);

// The place of a key among the known. Any other throws InputError, with the nearest as a hint.
size_t place_of_key(std::string_view argument, const Given& key,
                    std::span<const std::string> known);

}  // namespace tokenstep
