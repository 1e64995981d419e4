#pragma once

#include <string>

#include "text/categories.h"
#include "text/utf8.h"

namespace tokenstep {

enum class Unit : uint8_t { kCharacter, kWord };

// A token of a text, before it has an id.
struct Spelled {
  std::string_view spelling;
  size_t offset;  // In UTF-16 units.
  bool follows_space;
};

inline bool starts_word(char32_t character) {
  const Category category = category_of(character);
  const bool is_apostrophe = character == U'\'' || character == U'’';
  return is_apostrophe ||
         ((category == Category::kLetter || category == Category::kNumber) && !is_han(character));
}

// Cuts a text into characters, or into words and signs. The text may come in pieces of whole
// characters.
class Splitter {
 public:
  explicit Splitter(Unit unit) : unit_(unit) {}

  void feed(std::u16string_view text, const auto& emit) {
    for (size_t next = 0; next < text.size();) {
      const size_t offset = passed_ + next;
      const char32_t character = next_character(text, next);
      if (unit_ == Unit::kWord) {
        if (starts_word(character) || (!word_.empty() && is_mark(character))) {
          if (word_.empty()) word_offset_ = offset;
          word_ += to_utf8(character);
          continue;
        }
        finish(emit);
        if (character != U'\n' && category_of(character) == Category::kSpace) {
          has_space_ = true;
          continue;
        }
      }
      emit(Spelled{to_utf8(character), offset, has_space_});
      has_space_ = false;
    }
    passed_ += text.size();
  }

  void finish(const auto& emit) {
    if (word_.empty()) return;
    emit(Spelled{word_, word_offset_, has_space_});
    word_.clear();
    has_space_ = false;
  }

  [[nodiscard]] bool ends_in_space() const { return has_space_; }

 private:
  Unit unit_;
  size_t passed_ = 0;
  std::string word_;
  size_t word_offset_ = 0;
  bool has_space_ = false;
};

}  // namespace tokenstep
