#include "decoding/pattern/syntax.h"

#include <algorithm>
#include <optional>

#include "base/error.h"
#include "text/utf8.h"

namespace tokenstep {
namespace {

constexpr size_t kLongestPattern = 1000;
constexpr size_t kDeepestNesting = 50;
constexpr size_t kHugeCount = 10'000'000;  // Past the last code point, and too large for a repeat.
constexpr char32_t kEnd = kLastCharacter + 1;

// Each pair of characters is a range.
constexpr std::u32string_view kDigits = U"09";
constexpr std::u32string_view kWordCharacters = U"09AZ__az";
constexpr std::u32string_view kLineEnds = U"\n\n\r\r\u2028\u2029";
constexpr std::u32string_view kSpaces =
    U"\t\r  \u00A0\u00A0\u1680\u1680\u2000\u200A\u2028\u2029\u202F\u202F\u205F\u205F\u3000\u3000"
    U"\uFEFF\uFEFF";

CharacterSet set_of(std::u32string_view ranges) {
  CharacterSet set;
  for (size_t i = 0; i < ranges.size(); i += 2) set.add(ranges[i], ranges[i + 1]);
  return set;
}

bool is_among(char32_t character, std::u32string_view those) {
  return those.find(character) != std::u32string_view::npos;
}

// A character, or a class such as \d.
struct Item {
  CharacterSet set;
  std::optional<char32_t> single;
};

Item item_of(char32_t character) { return {{character, character}, character}; }

class Parser {
 public:
  explicit Parser(std::u32string text) : text_(std::move(text)) {}

  Syntax whole() {
    Syntax syntax = choice(0);
    if (take(U')')) fail(at_ - 1, "closesNothing");
    return syntax;
  }

 private:
  [[nodiscard]] char32_t peek(size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : kEnd;
  }

  bool take(char32_t character) {
    const bool is_next = peek() == character;
    if (is_next) ++at_;
    return is_next;
  }

  [[nodiscard]] std::string source_from(size_t start) const {
    std::string source;
    for (size_t i = start; i < std::min(at_, text_.size()); ++i) source += to_utf8(text_[i]);
    return source;
  }

  [[noreturn]] void fail(size_t start, MessageCode<0> reason) const {
    throw InputError(
        Message("patternFault", "pattern", source_from(start), start + 1, Message(reason)));
  }

  [[noreturn]] void fail_unclosed(size_t start) {
    at_ = start + 1;
    fail(start, "neverClosed");
  }

  Syntax choice(size_t depth) {
    Syntax all{.kind = Syntax::Kind::kChoice};
    do all.parts.push_back(sequence(depth));
    while (take(U'|'));
    return all;
  }

  Syntax sequence(size_t depth) {
    Syntax all;
    all.is_at_start = depth == 0 && take(U'^');
    while (peek() != kEnd && peek() != U'|' && peek() != U')') {
      all.is_at_end = depth == 0 && (peek(1) == kEnd || peek(1) == U'|') && take(U'$');
      if (all.is_at_end) break;
      Syntax part = atom(depth);
      if (std::optional<Syntax> repeat = quantifier()) {
        take(U'?');  // A lazy repeat matches the same whole texts.
        repeat->parts.push_back(std::move(part));
        part = std::move(*repeat);
      }
      all.parts.push_back(std::move(part));
    }
    return all;
  }

  std::optional<size_t> number(size_t base = 10, size_t most_digits = Syntax::kNoLimit) {
    std::optional<size_t> value;
    for (; most_digits > 0; --most_digits, ++at_) {
      const char32_t upper = peek() >= U'a' && peek() <= U'f' ? peek() - 0x20 : peek();
      const size_t digit = upper < 0x80 ? kHexDigits.find(static_cast<char>(upper)) : base;
      if (digit >= base) break;
      value = std::min(kHugeCount, value.value_or(0) * base + digit);
    }
    return value;
  }

  // A brace that starts no count is a plain character, as JSON needs.
  std::optional<Syntax> quantifier() {
    const auto repeat = [](size_t least, size_t most) {
      return Syntax{.kind = Syntax::Kind::kRepeat, .least = least, .most = most};
    };
    if (take(U'?')) return repeat(0, 1);
    if (take(U'*')) return repeat(0, Syntax::kNoLimit);
    if (take(U'+')) return repeat(1, Syntax::kNoLimit);
    const size_t start = at_;
    if (!take(U'{')) return std::nullopt;
    const std::optional<size_t> least = number();
    const bool has_space = peek() == U',' && peek(1) == U' ';
    const bool has_comma = take(U',');
    if (has_space) ++at_;
    const std::optional<size_t> most = has_comma ? number() : least;
    if (!(least || most) || !take(U'}')) {
      at_ = start;
      return std::nullopt;
    }
    if (!least || has_space) fail(start, "badCount");
    if (most.value_or(*least) < *least) fail(start, "endsSwapped");
    return repeat(*least, most.value_or(Syntax::kNoLimit));
  }

  Syntax atom(size_t depth) {
    const size_t start = at_;
    if (quantifier()) fail(start, "nothingToRepeat");
    if (take(U'^') || take(U'$')) fail(start, "noAnchors");
    if (take(U'(')) return group(start, depth + 1);
    CharacterSet characters;
    if (take(U'.')) {
      characters = set_of(kLineEnds).complement();
    } else {
      characters = take(U'[') ? bracketed(start) : item().set;
    }
    return {.kind = Syntax::Kind::kCharacter,
            .characters = std::move(characters),
            .source = source_from(start)};
  }

  Syntax group(size_t start, size_t depth) {
    if (depth > kDeepestNesting) fail(start, "nestedGroups");
    if (take(U'?') && !take(U':')) {
      const bool looks = is_among(peek(peek() == U'<' ? 1 : 0), U"=!");
      at_ += looks && peek() == U'<' ? 2U : 1U;
      if (looks) fail(start, "noLookaround");
      fail(start, "noGroupNames");
    }
    Syntax inner = choice(depth);
    if (!take(U')')) fail_unclosed(start);
    return inner;
  }

  CharacterSet bracketed(size_t start) {
    const bool is_negated = take(U'^');
    CharacterSet set;
    while (!take(U']')) {
      const size_t from = at_;
      if (peek() == kEnd) fail_unclosed(start);
      if (peek() == U'[' && peek(1) == U':' && text_.find(U":]", at_ + 2) != std::u32string::npos) {
        at_ += 2;
        fail(from, "noClassNames");
      }
      const Item first = item();
      set.add(first.set);
      if (peek(1) == U']' || peek(1) == kEnd || !take(U'-')) continue;
      const Item last = item();
      if (first.single && last.single) {
        if (*last.single < *first.single) fail(from, "endsSwapped");
        set.add(*first.single, *last.single);
      } else {
        set.add(U'-', U'-');
        set.add(last.set);
      }
    }
    return is_negated ? set.complement() : set;
  }

  Item item() {
    const size_t start = at_;
    if (!take(U'\\')) return item_of(text_[at_++]);
    const char32_t letter = peek();
    ++at_;
    if (is_among(letter, U"dwsDWS")) {
      const auto ranges = is_among(letter, U"wW") ? kWordCharacters : kSpaces;
      const CharacterSet set = set_of(is_among(letter, U"dD") ? kDigits : ranges);
      return {letter < U'a' ? set.complement() : set};
    }
    if (const size_t index = std::u32string_view(U"tnvfr").find(letter); index < 5) {
      return item_of(static_cast<char32_t>(U'\t' + index));
    }
    if (letter == U'x' || letter == U'u') return item_of(code_point(start, letter == U'u'));
    if (is_among(letter, U"123456789k")) fail(start, "noBackreferences");
    if (is_among(letter, U"bB")) fail(start, "noBoundaries");
    if (letter == kEnd || (letter != U'_' && set_of(kWordCharacters).has_any_of(letter, letter))) {
      fail(start, "badEscape");
    }
    return item_of(letter);
  }

  // \xHH, \uHHHH or \u{H...}
  char32_t code_point(size_t start, bool is_wide) {
    const bool has_braces = is_wide && take(U'{');
    const size_t digits = is_wide ? 4 : 2;
    const size_t first = at_;
    const size_t value = number(16, has_braces ? Syntax::kNoLimit : digits).value_or(kEnd);
    const bool is_whole = has_braces ? take(U'}') : at_ - first == digits;
    if (!is_whole || value > kLastCharacter || is_surrogate(static_cast<char32_t>(value))) {
      fail(start, "badEscape");
    }
    return static_cast<char32_t>(value);
  }

  std::u32string text_;
  size_t at_ = 0;
};

}  // namespace

Syntax parse_pattern(std::string_view utf8) {
  const std::optional<std::u16string> units = to_utf16(utf8);
  if (!units) throw InputError(Message("illFormed", "pattern"));
  if (units->size() > kLongestPattern)
    refuse("pattern", Message("atMostCharacters", kLongestPattern), units->size());
  std::u32string text;
  for (size_t offset = 0; offset < units->size();) text += next_character(*units, offset);
  return Parser(std::move(text)).whole();
}

}  // namespace tokenstep
