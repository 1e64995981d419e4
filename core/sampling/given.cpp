#include "sampling/given.h"

#include <numeric>

#include "base/error.h"
#include "text/utf8.h"

namespace tokenstep {
namespace {

constexpr size_t kLongestName = 40;

std::string utf8_of(std::u16string_view text) {
  std::string bytes;
  for (size_t offset = 0; offset < text.size();) {
    // Each step reads its keys, so ASCII goes the short way.
    if (text[offset] < 0x80) {
      bytes += static_cast<char>(text[offset++]);
    } else {
      bytes += to_utf8(next_character(text, offset));
    }
  }
  return bytes;
}

std::string json_escape(char32_t character) {
  const size_t special = std::u32string_view(U"\b\f\n\r\t\"\\").find(character);
  if (special != std::u32string_view::npos) return {'\\', "bfnrt\"\\"[special]};
  if (character >= U' ' && !is_surrogate(character)) return to_utf8(character);
  std::string escape = "\\u";
  for (const unsigned shift : {12U, 8U, 4U, 0U})
    escape += "0123456789abcdef"[(character >> shift) % 16];
  return escape;
}

std::string quoted_start(std::u16string_view text) {
  const std::u16string_view start = text.substr(0, kLongestName);
  std::string shown = "\"";
  for (size_t offset = 0; offset < start.size();)
    shown += json_escape(next_character(start, offset));
  return shown + (text.size() > start.size() ? "…\"" : "\"");
}

// In lower case, so that "top_k" is as good as "topK".
std::string letters_of(std::string_view key) {
  std::string letters;
  for (const char each : key.substr(0, kLongestName)) {
    if (each >= 'A' && each <= 'Z') letters += static_cast<char>(each - 'A' + 'a');
    if (each >= 'a' && each <= 'z') letters += each;
  }
  return letters;
}

// How many letters must be added, dropped, changed or swapped with their neighbours.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector rows(a.size() + 1, std::vector<size_t>(b.size() + 1));
  std::iota(rows[0].begin(), rows[0].end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    rows[i][0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t changed = rows[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      rows[i][j] = std::min({changed, rows[i - 1][j] + 1, rows[i][j - 1] + 1});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        rows[i][j] = std::min(rows[i][j], rows[i - 2][j - 2] + 1);
    }
  }
  return rows.back().back();
}

// It allows two slips in five letters. To stop after four letters or more is one slip.
const std::string* nearest_key(std::string_view key, std::span<const std::string> known) {
  const std::string typed = letters_of(key);
  const std::string* nearest = nullptr;
  size_t to_beat = typed.size() * 2 / 5 + 1;
  for (const std::string& name : known) {
    const std::string letters = letters_of(name);
    const bool is_begun = typed.size() > 3 && letters.starts_with(typed) && letters != typed;
    const size_t slips = is_begun ? 1 : edit_distance(typed, letters);
    if (slips >= to_beat) continue;
    nearest = &name;
    to_beat = slips;
  }
  return nearest;
}

}  // namespace

MessageValue Given::described() const {
  if (type == Type::kNumber) return number;
  if (type == Type::kText) return quoted_start(text);
  if (type == Type::kList) return "an array";
  return type == Type::kTable ? "an object" : utf8();
}

std::string Given::utf8() const { return utf8_of(text); }

std::string Given::as_name(std::string_view argument) const {
  if (type == Type::kText) return utf8_of(std::u16string_view(text).substr(0, kLongestName));
  return "<" + std::string(argument) + ": " + described().text + ">";
}

size_t Given::as_whole(std::string_view setting, size_t least, size_t most) const {
  if (type != Type::kNumber) refuse(setting, Message("wholeFromTo", least, most), described());
  return checked_whole(setting, number, least, most);
}

std::string Given::as_text(const MessageValue& setting) const {
  if (type != Type::kText) refuse(setting, Message("anyString"), described());
  if (cut_from > 0) refuse(setting, Message("muchShorter"), cut_from);
  std::string bytes = utf8();
  if (!to_utf16(bytes)) throw InputError(Message("illFormed", setting));
  return bytes;
}

std::string as_typed(std::string_view utf8) {
  return quoted_start(to_utf16(legible(utf8)).value_or(u""));
}

size_t place_of_key(std::string_view argument, const Given& key,
                    std::span<const std::string> known) {
  const std::string name = key.as_name("key");
  const auto found = std::ranges::find(known, name);
  if (found != known.end()) return static_cast<size_t>(found - known.begin());
  if (const std::string* nearest = nearest_key(key.utf8(), known)) {
    throw InputError(
        Message("mistypedKey", argument, key.described(), as_typed(*nearest)).about(argument));
  }
  std::string list;
  for (const std::string& each : known) list += (list.empty() ? "" : ", ") + each;
  throw InputError(Message("unknownKey", argument, key.described(), list).about(argument));
}

}  // namespace tokenstep
