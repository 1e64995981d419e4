#pragma once

#include <array>

#include "text/merges.h"
#include "text/pre_tokenizer.h"
#include "text/skipped.h"
#include "text/tokenizer.h"

namespace tokenstep {

// ChatML, the format of SmolLM2 and Qwen: each turn is a start token, a role on a line of its own,
// the text, an end token and a line break.
struct ChatFormat {
  Token start;
  Token end;
  std::optional<std::u16string> system;  // What the template says when the caller says nothing.
};

// Byte-level BPE: a text is cut into words, each word into its bytes, and the bytes are merged.
class SubwordTokenizer final : public Tokenizer {
 public:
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
    std::optional<ChatFormat> chat;
  };

  explicit SubwordTokenizer(Parts parts) : parts_(std::move(parts)) {}

  // For the file's reader, which adds them later.
  Merges& merges() { return parts_.merges; }

  [[nodiscard]] size_t size() const override { return parts_.spellings.size(); }
  [[nodiscard]] Encoding encode(std::u16string_view text) const override;
  [[nodiscard]] std::string spelling(Token token) const override { return parts_.spellings[token]; }
  [[nodiscard]] Token empty_text_token() const override { return parts_.empty_text_token; }
  [[nodiscard]] const Subwords* subwords() const override { return &parts_.subwords; }
  [[nodiscard]] std::optional<Encoding> encode_chat(std::u16string_view question) const override;

 private:
  // The longest that the text starts with.
  [[nodiscard]] const Added* added_at(std::u16string_view text) const;
  // `offset` is that of the first character.
  void append_words(Encoding& encoding, Skipped& skipped, std::u32string_view text,
                    uint32_t offset) const;
  // False if a byte has no token.
  bool append_bytes(std::vector<TokenAt>& word, char32_t character, uint32_t offset) const;

  Parts parts_;
};

}  // namespace tokenstep
