#pragma once

#include <map>

#include "text/splitter.h"
#include "text/tokenizer.h"

namespace tokenstep {

// A prompt's known tokens, with the index of the first after each stretch of unknown ones.
struct BrokenEncoding {
  Encoding encoding;
  std::vector<size_t> breaks;
};

// One token for each character or word of a text, in the order of their code points.
class CorpusTokenizer final : public Tokenizer {
 public:
  // By the spacing classes of two tokens in a row: how much oftener they have a space than none.
  using SpaceVotes = std::map<std::pair<Token, Token>, int>;

  CorpusTokenizer(Unit unit, std::vector<std::string> sorted_spellings);

  [[nodiscard]] Unit unit() const { return unit_; }
  [[nodiscard]] size_t size() const override { return spellings_.size(); }
  [[nodiscard]] std::string spelling(Token token) const override { return spellings_[token]; }
  [[nodiscard]] Token empty_text_token() const override { return find("\n").value_or(0); }
  [[nodiscard]] std::optional<Token> find(std::string_view spelling) const;

  // No context in the text holds an unknown token, so only what follows the last of them is kept.
  [[nodiscard]] Encoding encode(std::u16string_view text) const override;
  [[nodiscard]] BrokenEncoding encode_all(std::u16string_view text) const;

  // Two words have a space. A sign is spaced as it mostly is in the text.
  [[nodiscard]] bool drops_spaces() const override { return unit_ == Unit::kWord; }
  [[nodiscard]] bool has_space(Token before, Token after) const override;
  [[nodiscard]] Token spacing_class(Token token) const override;
  void learn_spacing(SpaceVotes votes) { votes_ = std::move(votes); }

 private:
  // A token, or failing that the tokens of its plain form or of one with a curly apostrophe.
  [[nodiscard]] std::optional<std::vector<Token>> tokens_of(std::string_view spelling) const;
  [[nodiscard]] Token class_of(std::string_view spelling, Token token) const;

  // Past the vocabulary. They also stand for an unknown token that ends a prompt.
  [[nodiscard]] Token any_word() const { return static_cast<Token>(size()); }
  [[nodiscard]] Token any_han() const { return any_word() + 1; }
  [[nodiscard]] Token unknown_sign() const { return any_word() + 2; }

  Unit unit_;
  std::vector<std::string> spellings_;
  std::vector<Token> classes_;
  SpaceVotes votes_;
};

}  // namespace tokenstep
