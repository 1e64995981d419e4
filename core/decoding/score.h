#pragma once

#include "model/logits.h"

namespace tokenstep {

struct Score {
  std::vector<double> log_probabilities;  // In nats, each given the tokens before it.
  double perplexity;                      // 1 if there is no token to score.
};

// That of a token, after a text.
using LogProbability = std::function<double(std::span<const Token>, Token)>;

LogProbability by_softmax(NextLogits next_logits);

// How likely the model finds each token of `text` from index `start` on.
Score score(const LogProbability& log_probability, std::span<const Token> text, double start);

}  // namespace tokenstep
