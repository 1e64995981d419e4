#pragma once

#include <algorithm>
#include <limits>
#include <span>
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

// An infinite logit would turn into NaN in the softmax.
inline double finite_logit(double logit) {
  constexpr double kLargest = std::numeric_limits<double>::max();
  return std::clamp(logit, -kLargest, kLargest);
}

// The softmax of the logits, before any stage. A logit of -infinity is an impossible token.
Distribution initial_distribution(std::span<const double> logits);

// Keeps the last such distribution, since a slider asks for the same one again and again.
class LastDistribution {
 public:
  // Valid until the next call.
  const Distribution& of(std::span<const double> logits);

 private:
  std::vector<double> logits_;
  Distribution initial_;
};

// Sorts by logit, largest first, and ties by lower id.
Distribution ranked(Distribution candidates);
// Of the possible tokens. Throws InputError if there is none, or for NaN or +infinity.
Distribution ranked(std::span<const double> logits);

// Sets the probabilities from the logits. The candidates are already ranked.
Distribution softmax(Distribution ranked);

// Scales the probabilities to sum to 1 again, after some candidates have gone.
Distribution renormalized(Distribution survivors);

// ln sum exp of the logits. A logit less this is ln p, even where p itself would round to zero.
double log_total(const Distribution& ranked);

double mass_of(const Distribution& candidates);

// Zero for a token that is out of play.
std::vector<double> probabilities_by_id(const Distribution& distribution, size_t vocabulary);

// Minus infinity for a token that is out of play.
std::vector<double> logits_by_id(const Distribution& distribution, size_t vocabulary);

// In nats.
double entropy(const Distribution& distribution);

}  // namespace tokenstep
