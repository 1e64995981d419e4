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
  CorpusTokenizer(Unit unit, std::vector<std::string> sorted_spellings);

  [[nodiscard]] Unit unit() const { return unit_; }
  [[nodiscard]] size_t size() const override { return spellings_.size(); }
  [[nodiscard]] std::string spelling(Token token) const override { return spellings_[token]; }
  [[nodiscard]] Token empty_text_token() const override { return find("\n").value_or(0); }
  [[nodiscard]] std::optional<Token> find(std::string_view spelling) const;

  // No context in the text holds an unknown token, so only what follows the last of them is kept.
  [[nodiscard]] Encoding encode(std::u16string_view text) const override;
  [[nodiscard]] BrokenEncoding encode_all(std::u16string_view text) const;

  // Two words have a space. A sign is spaced as it mostly is in the text, where a closing quote is
  // told from an opening one by clinging to what comes before it.
  [[nodiscard]] bool drops_spaces() const override { return unit_ == Unit::kWord; }
  [[nodiscard]] bool has_space(Spacing before, Token token) const override;
  [[nodiscard]] Spacing spacing_after(Spacing before, Token token) const override;
  // Takes the text's tokens in order.
  void learn_spacing(Token token, bool follows_space);

 private:
  // A token, or failing that the tokens of its plain form or of one with a curly apostrophe.
  [[nodiscard]] std::optional<std::vector<Token>> tokens_of(std::string_view spelling) const;
  // Tokens of one class are spaced alike. A spacing is a class, and whether its token clings.
  [[nodiscard]] static uint32_t class_of(std::string_view spelling, Token token);
  [[nodiscard]] static Spacing spacing_of(Spacing before, bool follows_space, uint32_t token_class);

  Unit unit_;
  std::vector<std::string> spellings_;
  std::vector<uint32_t> classes_;
  // By a spacing and the next token's class: how much oftener they have a space than none.
  std::map<std::pair<uint32_t, uint32_t>, int> votes_;
  Spacing learnt_to_;
};

}  // namespace tokenstep
