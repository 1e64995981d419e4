// Each function is one regular expression, worked by hand: a library's Unicode tables would change
// with its version, and with them the tokens.

#include "text/pre_tokenizer.h"

#include <algorithm>

#include "text/categories.h"

namespace tokenstep {
namespace {

using Text = std::u32string_view;

bool is_line_break(char32_t character) { return character == U'\r' || character == U'\n'; }

bool has_at(Text text, size_t at, Category category) {
  return at < text.size() && category_of(text[at]) == category;
}

size_t end_of_run(Text text, size_t at, Category category) {
  while (has_at(text, at, category)) ++at;
  return at;
}

// 's|'t|'re|'ve|'m|'ll|'d
size_t contraction(Text text, bool ignores_case) {
  if (text[0] != U'\'') return 0;
  const auto letter = [&](size_t at) -> char32_t {
    if (at >= text.size()) return 0;
    if (!ignores_case) return text[at];
    return text[at] == U'ſ' ? U's' : text[at] | 0x20U;
  };
  if (Text(U"stmd").find(letter(1)) != Text::npos) return 2;
  const bool ends_in_e = (letter(1) == U'r' || letter(1) == U'v') && letter(2) == U'e';
  return ends_in_e || (letter(1) == U'l' && letter(2) == U'l') ? 3 : 0;
}

// \s+(?!\S)|\s+, which leaves the last space to the word that follows.
size_t spaces(Text text, size_t end) { return end > 1 && end < text.size() ? end - 1 : end; }

// contraction| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|spaces
// SmolLM first cuts on both sides of every digit.
size_t gpt2_word(Text text, bool isolates_digits) {
  const auto is_cut = [&](size_t at) {
    return isolates_digits && has_at(text, at, Category::kNumber);
  };
  if (is_cut(0)) return 1;
  if (const size_t length = contraction(text, false)) return length;
  const size_t first = text[0] == U' ' && text.size() > 1 && !is_cut(1) ? 1 : 0;
  const Category category = category_of(text[first]);
  const size_t end = end_of_run(text, first, category);
  return category != Category::kSpace || is_cut(end) ? end : spaces(text, end);
}

// (?i:contraction)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|spaces
size_t qwen2_word(Text text) {
  if (const size_t length = contraction(text, true)) return length;
  if (has_at(text, 0, Category::kNumber)) return 1;
  if (has_at(text, 0, Category::kLetter) ||
      (!is_line_break(text[0]) && has_at(text, 1, Category::kLetter))) {
    return end_of_run(text, 1, Category::kLetter);
  }
  if (const size_t first = text[0] == U' ' ? 1 : 0; has_at(text, first, Category::kOther)) {
    size_t end = end_of_run(text, first, Category::kOther);
    while (end < text.size() && is_line_break(text[end])) ++end;
    return end;
  }
  const size_t end = end_of_run(text, 0, Category::kSpace);
  const size_t last_break = text.substr(0, end).find_last_of(U"\r\n");
  return last_break == Text::npos ? spaces(text, end) : last_break + 1;
}

}  // namespace

size_t first_word_length(Text text, PreTokenizer rules) {
  if (rules == PreTokenizer::kQwen2) return qwen2_word(text);
  return gpt2_word(text, rules == PreTokenizer::kSmolLm);
}

}  // namespace tokenstep
