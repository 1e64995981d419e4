#pragma once

#include <vector>

#include "base/token.h"

namespace tokenstep {

struct Candidate {
  Token id;
  double logit;  // Always finite.
  double probability;
};

// The tokens still in play: likeliest first, ties by lower id, probabilities summing to 1.
using Distribution = std::vector<Candidate>;

// Sets the probabilities from the logits. The candidates are already ranked.
Distribution softmax(Distribution ranked);

// Scales the probabilities to sum to 1 again, after some candidates have gone.
Distribution renormalized(Distribution survivors);

// In nats.
double entropy(const Distribution& distribution);

}  // namespace tokenstep
