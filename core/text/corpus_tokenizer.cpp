#include "text/corpus_tokenizer.h"

#include <algorithm>

#include "text/folding.h"
#include "text/skipped.h"

namespace tokenstep {
namespace {

constexpr size_t kLongestNamed = 40;

// Classes are even, and each sign has its own.
constexpr uint32_t kClings = 1;
constexpr uint32_t kAnyWord = 0;
constexpr uint32_t kAnyHan = 2;
constexpr uint32_t kLineBreak = 4;
constexpr uint32_t kFirstSign = 6;

std::u32string code_points(std::string_view utf8) {
  const std::u16string units = to_utf16(utf8).value_or(u"\uFFFD");
  std::u32string characters;
  for (size_t offset = 0; offset < units.size();) characters += next_character(units, offset);
  return characters;
}

std::u16string respelled(std::string_view spelling, const auto& replacement) {
  std::string text;
  for (const char32_t character : code_points(spelling)) {
    for (const char32_t part : replacement(character).value_or(std::u32string_view(&character, 1)))
      text += to_utf8(part);
  }
  return to_utf16(text).value_or(u"");
}

std::optional<std::u32string_view> curled(char32_t character) {
  return character == U'\'' ? std::optional(std::u32string_view(U"’")) : std::nullopt;
}

std::string name_of_unknown(std::string_view spelling) {
  const std::u32string characters = code_points(spelling);
  if (characters.size() == 1) return describe(characters.front());
  std::string name = "\"";
  for (const char32_t character : characters.substr(0, kLongestNamed)) name += to_utf8(character);
  return name + (characters.size() > kLongestNamed ? "…\"" : "\"");
}

}  // namespace

CorpusTokenizer::CorpusTokenizer(Unit unit, std::vector<std::string> sorted_spellings)
    : unit_(unit), spellings_(std::move(sorted_spellings)) {
  if (unit == Unit::kCharacter) return;
  for (Token token = 0; token < spellings_.size(); ++token)
    classes_.push_back(class_of(spellings_[token], token));
}

std::optional<Token> CorpusTokenizer::find(std::string_view spelling) const {
  const auto found = std::ranges::lower_bound(spellings_, spelling, std::less<>());
  if (found == spellings_.end() || *found != spelling) return std::nullopt;
  return static_cast<Token>(found - spellings_.begin());
}

uint32_t CorpusTokenizer::class_of(std::string_view spelling, Token token) {
  const std::optional<char32_t> character = single_character(spelling);
  if (!character || starts_word(*character)) return kAnyWord;
  if (character == U'\n') return kLineBreak;
  return is_han(*character) ? kAnyHan : kFirstSign + 2 * token;
}

Spacing CorpusTokenizer::spacing_of(Spacing before, bool follows_space, uint32_t token_class) {
  const bool clings = token_class >= kFirstSign && before && before != kLineBreak && !follows_space;
  return token_class | (clings ? kClings : 0);
}

Spacing CorpusTokenizer::spacing_after(Spacing before, Token token) const {
  if (unit_ == Unit::kCharacter) return {};
  if (classes_[token] < kFirstSign || !before) return classes_[token];
  return spacing_of(before, has_space(*before & ~kClings, token), classes_[token]);
}

bool CorpusTokenizer::has_space(Spacing before, Token token) const {
  if (!before || before == kLineBreak || classes_[token] == kLineBreak) return false;
  const uint32_t next = classes_[token];
  if (before == kAnyWord && next == kAnyWord) return true;
  for (const uint32_t spacing : {*before, *before ^ kClings}) {
    const auto votes = votes_.find({spacing, next});
    if (votes != votes_.end()) return votes->second > 0;
  }
  return next == kAnyWord && before != kAnyHan;
}

void CorpusTokenizer::learn_spacing(Token token, bool follows_space) {
  if (learnt_to_) votes_[{*learnt_to_, classes_[token]}] += follows_space ? 1 : -1;
  learnt_to_ = spacing_of(learnt_to_, follows_space, classes_[token]);
}

std::optional<std::vector<Token>> CorpusTokenizer::tokens_of(std::string_view spelling) const {
  if (const auto token = find(spelling)) return std::vector{*token};
  for (const std::u16string& variant : {respelled(spelling, fold), respelled(spelling, curled)}) {
    std::vector<Token> tokens;
    bool are_known = true;
    const auto add = [&](const Spelled& part) {
      const std::optional<Token> token = find(part.spelling);
      are_known = are_known && token;
      tokens.push_back(token.value_or(0));
    };
    Splitter splitter(unit_);
    splitter.feed(variant, add);
    splitter.finish(add);
    if (are_known) return tokens;
  }
  return std::nullopt;
}

BrokenEncoding CorpusTokenizer::encode_all(std::u16string_view text) const {
  BrokenEncoding all;
  Encoding& encoding = all.encoding;
  std::string unknown;
  const auto pass = [&](const Spelled& next, uint32_t token_class) {
    if (drops_spaces())
      encoding.spacing = spacing_of(encoding.spacing, next.follows_space, token_class);
  };
  const auto add = [&](const Spelled& next) {
    if (text.substr(next.offset).starts_with(u"\r\n")) return;
    const std::optional<std::vector<Token>> tokens = tokens_of(next.spelling);
    if (!tokens) {
      unknown = next.spelling;
      all.breaks.push_back(encoding.tokens.size());
      pass(next, class_of(unknown, static_cast<Token>(size())));
      return;
    }
    for (const Token token : *tokens) {
      encoding.tokens.push_back(token);
      encoding.offsets.push_back(static_cast<uint32_t>(next.offset));
      pass(next, class_of(spellings_[token], token));
    }
  };
  Splitter splitter(unit_);
  splitter.feed(text, add);
  splitter.finish(add);
  if (splitter.ends_in_space()) encoding.spacing.reset();
  if (!unknown.empty()) encoding.notices = {Message("notInCorpus", name_of_unknown(unknown))};
  return all;
}

Encoding CorpusTokenizer::encode(std::u16string_view text) const {
  auto [encoding, breaks] = encode_all(text);
  const auto dropped = static_cast<ptrdiff_t>(breaks.empty() ? 0 : breaks.back());
  encoding.tokens.erase(encoding.tokens.begin(), encoding.tokens.begin() + dropped);
  encoding.offsets.erase(encoding.offsets.begin(), encoding.offsets.begin() + dropped);
  return std::move(encoding);
}

}  // namespace tokenstep
