#pragma once

#include <array>

#include "decoding/kept_text.h"
#include "sampling/text_rules.h"

namespace tokenstep {

enum class Stopped : uint8_t { kCount, kEnd, kStop, kPattern };

inline std::string_view name_of(Stopped reason) {
  constexpr auto kNames = std::to_array<std::string_view>({"count", "end", "stop", "pattern"});
  return kNames[static_cast<size_t>(reason)];
}

struct Ending {
  Stopped reason = Stopped::kCount;
  std::string stop;    // The string that was met.
  size_t surplus = 0;  // How many of the last token's bytes are no part of the text.
};

// Applies the rules of a text: which tokens may follow it, and whether it has ended.
// Each method takes the whole text, of which the last `drawn` tokens are new.
class StopChecker {
 public:
  // The tokenizer and its masks must outlive this.
  StopChecker(const Tokenizer& tokenizer, PatternMasks& masks, TextRules rules)
      : tokenizer_(tokenizer), masks_(masks), rules_(std::move(rules)) {}

  [[nodiscard]] const Tokenizer& tokenizer() const { return tokenizer_; }

  // For `Context::fits`. Empty without a pattern.
  [[nodiscard]] std::vector<uint8_t> fitting(TextView text, size_t drawn) const;

  // Only the last token can end a text, so one that has ended may go on.
  [[nodiscard]] std::optional<Ending> ending(TextView text, size_t drawn) const;

  // The UTF-8 of new tokens that ended so.
  [[nodiscard]] std::string text_of(std::span<const Token> tokens, const Ending& ending,
                                    Spacing spacing) const;

 private:
  [[nodiscard]] std::optional<Ending> stop_met(std::span<const Token> tokens) const;

  const Tokenizer& tokenizer_;
  PatternMasks& masks_;
  TextRules rules_;
};

}  // namespace tokenstep
