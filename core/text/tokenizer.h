#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/token.h"
#include "text/chat_template.h"
#include "text/merges.h"

namespace tokenstep {

// What of a text's end decides whether a space comes before the next token. Nothing if none does.
using Spacing = std::optional<uint32_t>;

// A text as the model reads it.
struct Encoding {
  std::vector<Token> tokens;
  // Where each token starts in the text, in UTF-16 units. Empty if that is always its index.
  std::vector<uint32_t> offsets;
  // The token that adds nothing if it comes next, such as the line feed that completes a CRLF.
  std::optional<Token> absorbs;
  std::vector<Message> notices;
  Spacing spacing;  // At its end.

  [[nodiscard]] uint32_t offset_of(size_t index) const {
    return offsets.empty() ? static_cast<uint32_t>(index) : offsets[index];
  }

  [[nodiscard]] std::vector<uint32_t> all_offsets() const {
    std::vector<uint32_t> all(tokens.size());
    for (size_t i = 0; i < all.size(); ++i) all[i] = offset_of(i);
    return all;
  }
};

// What only a subword vocabulary has.
struct Subwords {
  std::vector<Token> controls;  // Tokens that no text is read as.
  std::vector<Token> ends;      // Tokens that end a run.
  ChatTemplate chat;
};

// Between a text and a model's ids.
class Tokenizer {
 public:
  virtual ~Tokenizer() = default;

  [[nodiscard]] virtual size_t size() const = 0;
  [[nodiscard]] virtual Encoding encode(std::u16string_view text) const = 0;

  // The bytes that a token adds to a UTF-8 text.
  [[nodiscard]] virtual std::string spelling(Token token) const = 0;

  // Whether spaces are no tokens, and so must be put back between some that are.
  [[nodiscard]] virtual bool drops_spaces() const { return false; }
  [[nodiscard]] virtual bool has_space(Spacing /*before*/, Token /*token*/) const { return false; }
  // It depends on the last two tokens alone.
  [[nodiscard]] virtual Spacing spacing_after(Spacing /*before*/, Token /*token*/) const {
    return {};
  }
  [[nodiscard]] Spacing spacing_at_end(std::span<const Token> tokens) const {
    Spacing spacing;
    for (const Token token : tokens.last(std::min<size_t>(tokens.size(), 2)))
      spacing = spacing_after(spacing, token);
    return spacing;
  }

  // A token's spelling, with any space before it. The spacing moves on past it.
  [[nodiscard]] std::string added_by(Spacing& spacing, Token token) const {
    const bool is_spaced = has_space(spacing, token);
    spacing = spacing_after(spacing, token);
    return is_spaced ? ' ' + spelling(token) : spelling(token);
  }

  [[nodiscard]] std::string decode(std::span<const Token> tokens, Spacing spacing = {}) const {
    std::string text;
    for (const Token token : tokens) text += added_by(spacing, token);
    return text;
  }

  // What the model reads in place of an empty text.
  [[nodiscard]] virtual Token empty_text_token() const = 0;

  // Null where each token is a character or a word.
  [[nodiscard]] virtual const Subwords* subwords() const { return nullptr; }

  // Nothing for a token that is not built from bytes, such as a control token or a character.
  [[nodiscard]] virtual std::optional<TokenMerges> merges_of(Token /*token*/) const { return {}; }

  // A question in the model's chat format, up to where its answer starts. The format's own tokens
  // have the offset of the question's start or end. Throws InputError if there is no such format.
  [[nodiscard]] virtual Encoding encode_chat(std::u16string_view /*question*/,
                                             Thinking /*thinking*/) const {
    throw InputError(Message("noChatFormat"));
  }
};

}  // namespace tokenstep
