#include "decoding/generate.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "sampling/draw.h"

namespace tokenstep {
namespace {

constexpr double kLongestGeneration = 100'000;

}  // namespace

std::vector<Token> generate(const NextLogits& next_logits, Encoding prompt, size_t vocabulary,
                            const Plan& plan, uint64_t seed, double count,
                            std::span<const Token> ends) {
  require_whole("count", count, 0, kLongestGeneration);
  std::vector<Token>& text = prompt.tokens;
  std::vector<uint32_t> totals = History{text}.count_from(0, vocabulary);
  std::vector<Token> generated;
  while (generated.size() < static_cast<size_t>(count)) {
    const std::span<const float> logits = next_logits(text);
    const Context context{vocabulary, seed, text.size(), {text, totals}};
    const auto probabilities =
        final_probabilities(std::vector<double>(logits.begin(), logits.end()), plan, context);
    const Token token = draw(probabilities, RandomStream(seed, context.position).next()).id;
    generated.push_back(token);
    if (std::ranges::count(ends, token) > 0) break;
    if (token == std::exchange(prompt.absorbs, std::nullopt)) continue;
    text.push_back(token);
    ++totals[token];
  }
  return generated;
}

}  // namespace tokenstep
