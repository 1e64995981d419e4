#pragma once

#include <array>
#include <map>

#include "text/merges.h"
#include "text/placed_text.h"
#include "text/pre_tokenizer.h"
#include "text/skipped.h"
#include "text/tokenizer.h"

namespace tokenstep {

// Byte-level BPE: a text is cut into words, each word into its bytes, and the bytes are merged.
class SubwordTokenizer final : public Tokenizer {
 public:
  static constexpr size_t kLongestAdded = 256;

  // A token that is found in a text before that is cut, such as Qwen's "<think>".
  struct Added {
    std::u16string text;
    Token token;
  };

  struct Parts {
    PreTokenizer pre_tokenizer;
    bool is_nfc = false;  // Whether a text is normalised before it is cut into words.
    std::vector<std::string> spellings;
    std::array<std::optional<Token>, 256> of_byte;
    Merges merges{0};
    std::vector<Added> added;
    Subwords subwords;
    Token empty_text_token = 0;
    std::optional<Token> start_token;  // If the model reads one before every text.
  };

  explicit SubwordTokenizer(Parts parts);

  [[nodiscard]] size_t size() const override { return parts_.spellings.size(); }
  [[nodiscard]] Encoding encode(std::u16string_view text) const override;
  [[nodiscard]] std::string spelling(Token token) const override { return parts_.spellings[token]; }
  [[nodiscard]] Token empty_text_token() const override { return parts_.empty_text_token; }
  [[nodiscard]] const Subwords* subwords() const override { return &parts_.subwords; }
  [[nodiscard]] std::optional<TokenMerges> merges_of(Token token) const override;
  [[nodiscard]] Encoding encode_chat(std::u16string_view question,
                                     Thinking thinking) const override;

 private:
  using TokensByText = std::map<std::u32string, Token, std::less<>>;

  // Only a chat template's own characters can spell a control token. `marked` is the same text with
  // jinja::kTyped on all the others, or empty if none is a template's.
  [[nodiscard]] Encoding encode_placed(const PlacedText& text, std::u32string_view marked) const;
  void append_words(Encoding& encoding, Skipped& skipped, const PlacedText& text) const;
  // False if a byte has no token.
  bool append_bytes(std::vector<TokenAt>& word, char32_t character, uint32_t offset) const;

  Parts parts_;
  TokensByText added_;
  TokensByText controls_;
};

}  // namespace tokenstep
