#pragma once

#include <set>

#include "sampling/settings.h"
#include "text/token_index.h"
#include "text/tokenizer.h"

namespace tokenstep {

// The names by which biases, breakers and records know a vocabulary's tokens.
class TokenLabels {
 public:
  // No two may be alike, so an empty text, or a second of the same, takes its id too: "a<#7>".
  explicit TokenLabels(Names texts);
  // Any part of a character reads as its bytes: "<0xE2>".
  explicit TokenLabels(const Tokenizer& tokenizer);
  TokenLabels(const TokenLabels&) = delete;
  TokenLabels& operator=(const TokenLabels&) = delete;

  [[nodiscard]] const Names& by_id() const { return labels_; }
  [[nodiscard]] std::optional<Token> id_of(std::string_view label) const;
  [[nodiscard]] Tokens holding(std::string_view text) const;

  // Throws InputError unless some label holds the text. It remembers those that it has found.
  void require_held(std::string_view setting, const std::string& text);

 private:
  Names labels_;
  TokenIndex ids_;
  std::set<std::string> held_;
};

}  // namespace tokenstep
