#pragma once

#include <list>

#include "decoding/pattern/matcher.h"
#include "text/tokenizer.h"

namespace tokenstep {

// Holds one vocabulary against patterns. It remembers the last few, which changes no result.
// Every method throws InputError for a pattern that cannot be used.
class PatternMasks {
 public:
  // The tokenizer must outlive this.
  explicit PatternMasks(const Tokenizer& tokenizer) : tokenizer_(tokenizer) {}

  void check(const std::string& pattern) { open(pattern); }

  // By id: whether a match stays possible if the token follows `text`. An end token fits a match.
  // Throws if the text cannot be made to match.
  std::vector<uint8_t> fitting(const std::string& pattern, std::span<const Token> text);

  // Whether the text matches, and no longer one does.
  bool is_complete(const std::string& pattern, std::span<const Token> text);

 private:
  struct Reading {
    Reading(std::string source, const CharacterSet& alphabet)
        : pattern(std::move(source)), matcher(pattern, alphabet), place(matcher.start()) {}

    std::string pattern;
    Matcher matcher;
    std::vector<Token> text;
    Matcher::Place place;
  };

  void learn_spellings();
  // Empty for a token that is no text.
  [[nodiscard]] std::string_view spelling(Token id) const {
    return {spellings_.data() + starts_[id], starts_[id + 1] - starts_[id]};
  }
  Reading& open(const std::string& pattern);
  Reading& read(const std::string& pattern, std::span<const Token> text);

  const Tokenizer& tokenizer_;
  std::string spellings_;
  std::vector<uint32_t> starts_;
  CharacterSet alphabet_;
  std::list<Reading> recent_;
};

}  // namespace tokenstep
