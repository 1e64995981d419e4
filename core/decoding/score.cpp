#include "decoding/score.h"

#include "base/error.h"
#include "base/portable_math.h"
#include "sampling/distribution.h"

namespace tokenstep {

Score score(const NextLogits& next_logits, std::span<const Token> text, double start) {
  require_whole("start", start, 1, static_cast<double>(std::max<size_t>(text.size(), 1)));
  Score result{.perplexity = 1};
  double surprisal = 0;
  for (auto index = static_cast<size_t>(start); index < text.size(); ++index) {
    const std::span<const float> next = next_logits(text.first(index));
    const std::vector<double> logits(next.begin(), next.end());
    result.log_probabilities.push_back(logits[text[index]] -
                                       log_total(initial_distribution(logits)));
    surprisal -= result.log_probabilities.back();
  }
  const auto count = static_cast<double>(result.log_probabilities.size());
  if (count > 0) result.perplexity = portable::exp(surprisal / count);
  return result;
}

}  // namespace tokenstep
