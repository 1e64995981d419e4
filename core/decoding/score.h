#pragma once

#include "model/logits.h"

namespace tokenstep {

struct Score {
  std::vector<double> log_probabilities;  // In nats, each given the tokens before it.
  double perplexity;                      // 1 if there is no token to score.
};

// Those of a text's tokens, from an index on.
using LogProbabilities = std::function<std::vector<double>(std::span<const Token>, size_t first)>;

LogProbabilities by_softmax(ManyLogits many_logits);

// How likely the model finds each token of `text` from index `start` on.
Score score(const LogProbabilities& log_probabilities, std::span<const Token> text, double start);

}  // namespace tokenstep
