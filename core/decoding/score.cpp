#include "decoding/score.h"

#include "base/error.h"
#include "base/portable_math.h"
#include "sampling/unranked.h"

namespace tokenstep {

LogProbabilities by_softmax(ManyLogits many_logits) {
  return [many_logits = std::move(many_logits)](std::span<const Token> text, size_t first) {
    std::vector<std::span<const Token>> beginnings;
    for (size_t length = first; length < text.size(); ++length)
      beginnings.push_back(text.first(length));
    std::vector<double> found(beginnings.size());
    many_logits(beginnings, [&](size_t i, std::span<const double> logits) {
      found[i] = logits[text[first + i]] - log_total_of(logits);
    });
    return found;
  };
}

Score score(const LogProbabilities& log_probabilities, std::span<const Token> text, double start) {
  const size_t first = checked_whole("start", start, 1, std::max<size_t>(text.size(), 1));
  Score result{log_probabilities(text, first), 1};
  double surprisal = 0;
  for (const double each : result.log_probabilities) surprisal -= each;
  const auto count = static_cast<double>(result.log_probabilities.size());
  if (count > 0) result.perplexity = portable::exp(surprisal / count);
  return result;
}

}  // namespace tokenstep
