#include "text/jinja/lexer.h"

#include <algorithm>

#include "text/utf8.h"

namespace tokenstep::jinja {
namespace {

using Type = Lexeme::Type;

bool is_digit(char32_t character) { return character - U'0' < 10; }

bool is_in_name(char32_t character) {
  return is_digit(character) || character == U'_' || (character | 0x20U) - U'a' < 26;
}

bool is_among(char32_t character, Text some) { return some.find(character) != Text::npos; }

class Lexer {
 public:
  explicit Lexer(Text source) : source_(source) {}

  std::vector<Lexeme> read() {
    while (at_ < source_.size()) {
      read_output();
      if (at_ < source_.size()) read_tag();
    }
    add(Type::kEnd, source_.size(), source_.size());
    return std::move(lexemes_);
  }

 private:
  [[nodiscard]] char32_t peek(size_t ahead = 0) const {
    return at_ + ahead < source_.size() ? source_[at_ + ahead] : 0;
  }

  void add(Type type, size_t start, size_t end) {
    lexemes_.push_back({type, source_.substr(start, end - start)});
  }

  void read_output() {
    const size_t start = at_;
    while (at_ < source_.size() && (peek() != U'{' || !is_among(peek(1), U"{%#"))) ++at_;
    size_t end = at_;
    if (peek(2) == U'-') {
      while (end > start && is_space(source_[end - 1])) --end;
    } else if (is_among(peek(1), U"%#") && peek(2) != U'+') {
      while (end > start && source_[end - 1] != U'\n' && is_space(source_[end - 1])) --end;
      if (end > 0 && source_[end - 1] != U'\n') end = at_;
    }
    add(Type::kOutput, start, end);
  }

  void read_tag() {
    const bool is_print = peek(1) == U'{';
    const char32_t closer = is_print ? U'}' : peek(1);
    const bool is_comment = closer == U'#';
    if (!is_comment) add(is_print ? Type::kPrint : Type::kTag, at_, at_ + 2);
    at_ += is_among(peek(2), U"+-") ? 3U : 2U;
    for (int braces = 0; at_ < source_.size();) {
      if (braces == 0 && read_close(closer)) return;
      if (is_comment || is_space(peek())) {
        ++at_;
        continue;
      }
      if (is_among(peek(), U"{}")) braces += peek() == U'{' ? 1 : -1;
      read_lexeme();
    }
  }

  // With the white space that it takes. False if the tag does not end here.
  bool read_close(char32_t closer) {
    const size_t mark = is_among(peek(), U"+-") ? 1 : 0;
    if (peek(mark) != closer || peek(mark + 1) != U'}') return false;
    if (closer != U'#') add(Type::kClose, at_, at_ + mark + 2);
    const bool strips = peek() == U'-';
    at_ += mark + 2;
    if (mark == 0 && closer != U'}' && peek() == U'\n') ++at_;
    while (strips && is_space(peek())) ++at_;
    return true;
  }

  void read_lexeme() {
    const size_t start = at_;
    const char32_t first = source_[at_++];
    if (is_among(first, U"'\"")) {
      while (at_ < source_.size() && peek() != first) at_ += peek() == U'\\' ? 2U : 1U;
      add(Type::kString, start + 1, at_++);
      return;
    }
    const bool is_pair =
        (is_among(first, U"=!<>") && peek() == U'=') || (is_among(first, U"*/") && peek() == first);
    if (is_pair) ++at_;
    while (is_in_name(first) && is_in_name(peek())) ++at_;
    add(is_digit(first) ? Type::kNumber : Type::kWord, start, at_);
  }

  Text source_;
  size_t at_ = 0;
  std::vector<Lexeme> lexemes_;
};

char32_t from_hex(Text digits, size_t count) {
  require(digits.size() >= count);
  char32_t character = 0;
  for (const char32_t digit : digits.substr(0, count)) {
    require(is_digit(digit) || (digit | 0x20U) - U'a' < 6);
    character = 16 * character + (is_digit(digit) ? digit - U'0' : (digit | 0x20U) - U'a' + 10);
  }
  require(character < 0x110000 && !is_surrogate(character));
  return character;
}

}  // namespace

std::vector<Lexeme> lex(Text source) { return Lexer(source).read(); }

std::u32string unescaped(Text string) {
  std::u32string characters;
  for (size_t at = 0; at < string.size(); ++at) {
    if (string[at] != U'\\' || at + 1 == string.size()) {
      characters += string[at];
      continue;
    }
    const char32_t letter = string[++at];
    if (const size_t simple = Text(U"\\'\"abfnrtv").find(letter); simple != Text::npos) {
      characters += Text(U"\\'\"\a\b\f\n\r\t\v")[simple];
    } else if (const size_t size = Text(U"xuU").find(letter); size != Text::npos) {
      characters += from_hex(string.substr(at + 1), 2U << size);
      at += 2U << size;
    } else if (letter != U'\n') {
      require(letter < 0x80 && letter != U'N' && !is_digit(letter));
      characters += string.substr(at - 1, 2);
    }
  }
  return characters;
}

}  // namespace tokenstep::jinja
