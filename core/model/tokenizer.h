#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/token.h"

namespace tokenstep {

// A text as the model reads it.
struct Encoding {
  std::vector<Token> tokens;
  std::u32string skipped;  // The first few distinct characters with no token and no twin.
  bool skipped_others = false;
  bool is_verbatim = true;           // Nothing was folded or skipped.
  bool after_folded_return = false;  // The next line feed is the second half of a CRLF.

  [[nodiscard]] std::string skip_notice() const;
};

// One token for each character that the model knows.
class Tokenizer {
 public:
  explicit Tokenizer(std::u32string characters);

  [[nodiscard]] const std::u32string& characters() const { return characters_; }
  [[nodiscard]] std::optional<Token> find(char32_t character) const;

  [[nodiscard]] Encoding encode(std::u16string_view text) const;
  void append(Encoding& encoding, char32_t character) const;

  // Where in `text`, in UTF-16 units, the character behind the token at `index` starts.
  [[nodiscard]] size_t offset_of(std::u16string_view text, const Encoding& encoded,
                                 size_t index) const;

 private:
  void append_unknown(Encoding& encoding, char32_t character) const;

  std::u32string characters_;
  std::array<std::optional<Token>, 128> ascii_;
  std::unordered_map<char32_t, Token> tokens_;
};

}  // namespace tokenstep
