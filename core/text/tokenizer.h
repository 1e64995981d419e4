#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/token.h"

namespace tokenstep {

// A text as the model reads it.
struct Encoding {
  std::vector<Token> tokens;
  // Where each token starts in the text, in UTF-16 units. Empty if that is always its index.
  std::vector<uint32_t> offsets;
  // The token that adds nothing if it comes next, such as the line feed that completes a CRLF.
  std::optional<Token> absorbs;
  std::vector<std::string> notices;

  [[nodiscard]] uint32_t offset_of(size_t index) const {
    return offsets.empty() ? static_cast<uint32_t>(index) : offsets[index];
  }
};

// Between a text and a model's ids.
class Tokenizer {
 public:
  virtual ~Tokenizer() = default;

  [[nodiscard]] virtual size_t size() const = 0;
  [[nodiscard]] virtual Encoding encode(std::u16string_view text) const = 0;

  // The bytes that a token adds to a UTF-8 text.
  [[nodiscard]] virtual std::string spelling(Token token) const = 0;

  // What the model reads in place of an empty text.
  [[nodiscard]] virtual Token opening() const = 0;
};

}  // namespace tokenstep
