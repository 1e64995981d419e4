#include "text/corpus_tokenizer.h"

#include <algorithm>

#include "text/folding.h"
#include "text/skipped.h"

namespace tokenstep {
namespace {

constexpr size_t kLongestNamed = 40;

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
  const auto found = std::ranges::lower_bound(spellings_, spelling, std::less<std::string_view>());
  if (found == spellings_.end() || *found != spelling) return std::nullopt;
  return static_cast<Token>(found - spellings_.begin());
}

Token CorpusTokenizer::class_of(std::string_view spelling, Token token) const {
  const std::optional<char32_t> character = single_character(spelling);
  if (!character || starts_word(*character)) return any_word();
  return is_han(*character) ? any_han() : token;
}

Token CorpusTokenizer::spacing_class(Token token) const {
  return token < classes_.size() ? classes_[token] : token;
}

bool CorpusTokenizer::has_space(Token before, Token after) const {
  if (unit_ == Unit::kCharacter) return false;
  const std::pair classes{spacing_class(before), spacing_class(after)};
  if (classes == std::pair(any_word(), any_word())) return true;
  if (before < spellings_.size() && spellings_[before] == "\n") return false;
  const auto votes = votes_.find(classes);
  if (votes != votes_.end()) return votes->second > 0 && spellings_[after] != "\n";
  return classes.second == any_word() && classes.first != any_han();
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
  const auto add = [&](const Spelled& next) {
    if (text.substr(next.offset).starts_with(u"\r\n")) return;
    const std::optional<std::vector<Token>> tokens = tokens_of(next.spelling);
    if (!tokens) {
      unknown = next.spelling;
      all.breaks.push_back(encoding.tokens.size());
      encoding.spaced_from = class_of(unknown, unknown_sign());
      return;
    }
    for (const Token token : *tokens) {
      encoding.tokens.push_back(token);
      encoding.offsets.push_back(static_cast<uint32_t>(next.offset));
      encoding.spaced_from = token;
    }
  };
  Splitter splitter(unit_);
  splitter.feed(text, add);
  splitter.finish(add);
  if (splitter.ends_in_space()) encoding.spaced_from.reset();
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
