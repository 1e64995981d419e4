#include "decoding/score.h"

#include "base/error.h"
#include "base/portable_math.h"
#include "sampling/distribution.h"

namespace tokenstep {

LogProbability by_softmax(NextLogits next_logits) {
  return [next_logits = std::move(next_logits)](std::span<const Token> text, Token token) {
    const Logits logits = next_logits(text);
    return logits[token] - log_total(initial_distribution(logits));
  };
}

Score score(const LogProbability& log_probability, std::span<const Token> text, double start) {
  const size_t first = checked_whole("start", start, 1, std::max<size_t>(text.size(), 1));
  Score result{.perplexity = 1};
  double surprisal = 0;
  for (size_t index = first; index < text.size(); ++index) {
    result.log_probabilities.push_back(log_probability(text.first(index), text[index]));
    surprisal -= result.log_probabilities.back();
  }
  const auto count = static_cast<double>(result.log_probabilities.size());
  if (count > 0) result.perplexity = portable::exp(surprisal / count);
  return result;
}

}  // namespace tokenstep
