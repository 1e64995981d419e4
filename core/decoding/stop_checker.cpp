#include "decoding/stop_checker.h"

#include <algorithm>

namespace tokenstep {
namespace {

// The caller's own start may lie within the prompt, to take up an earlier run.
size_t start_of(TextView text, size_t drawn, std::optional<size_t> given) {
  const size_t length = text.history.tokens.size();
  return std::min(given.value_or(length), length - drawn);
}

TextToMatch text_to_match(TextView text, size_t drawn, const TextRules& rules) {
  return {text.history.tokens, start_of(text, drawn, rules.pattern_start), text.trail};
}

}  // namespace

std::vector<uint8_t> StopChecker::fitting(TextView text, size_t drawn) const {
  if (rules_.pattern.empty()) return {};
  return masks_.fitting(rules_.pattern, text_to_match(text, drawn, rules_));
}

std::optional<Ending> StopChecker::ending(TextView text, size_t drawn) const {
  const std::span<const Token> tokens = text.history.tokens;
  const bool has_pattern = !rules_.pattern.empty();
  if (drawn > 0) {
    const Subwords* const subwords = tokenizer_.subwords();
    if (subwords != nullptr && std::ranges::count(subwords->ends, tokens.back()) > 0) {
      // Its spelling would spoil the match.
      return Ending{Stopped::kEnd, "", has_pattern ? tokenizer_.spelling(tokens.back()).size() : 0};
    }
    if (auto met = stop_met(tokens.subspan(start_of(text, drawn, rules_.start)))) return met;
  }
  if (has_pattern && masks_.is_complete(rules_.pattern, text_to_match(text, drawn, rules_))) {
    return Ending{Stopped::kPattern};
  }
  return std::nullopt;
}

// Of the strings that end within the last token, the one that ends first.
std::optional<Ending> StopChecker::stop_met(std::span<const Token> tokens) const {
  const auto text_at = [&](size_t index) {
    return tokenizer_.decode(tokens.subspan(index, 1),
                             tokenizer_.spacing_at_end(tokens.first(index)));
  };
  std::optional<Ending> first;
  for (const std::string& stop : rules_.stops) {
    std::string tail;
    for (size_t i = tokens.size() - 1; i > 0 && tail.size() < stop.size(); --i) {
      tail.insert(0, text_at(i - 1));
    }
    const size_t earliest = tail.size() - std::min(tail.size(), stop.size() - 1);
    tail += text_at(tokens.size() - 1);
    const size_t at = tail.find(stop, earliest);
    if (at == std::string::npos) continue;
    const size_t surplus = tail.size() - at - stop.size();
    if (!first || surplus > first->surplus) first = {Stopped::kStop, stop, surplus};
  }
  return first;
}

std::string StopChecker::text_of(std::span<const Token> tokens, const Ending& ending,
                                 Spacing spacing) const {
  std::string text = tokenizer_.decode(tokens, spacing);
  text.resize(text.size() - ending.surplus);
  return text;
}

}  // namespace tokenstep
