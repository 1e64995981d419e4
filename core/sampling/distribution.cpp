#include "sampling/distribution.h"

#include <cmath>
#include <cstring>

#include "base/portable_math.h"

namespace tokenstep {

namespace {

Distribution divided(Distribution candidates, double total) {
  for (Candidate& candidate : candidates) candidate.probability /= total;
  return candidates;
}

}  // namespace

Distribution initial_distribution(std::span<const double> logits) {
  return softmax(ranked(logits));
}

const Distribution& LastDistribution::of(std::span<const double> logits) {
  // By their bits, since 0 equals -0.
  if (logits.empty() || logits.size() != logits_.size() ||
      std::memcmp(logits.data(), logits_.data(), logits.size_bytes()) != 0) {
    logits_.clear();
    initial_ = initial_distribution(logits);
    logits_.assign(logits.begin(), logits.end());
  }
  return initial_;
}

Distribution softmax(Distribution ranked) {
  const portable::Exp exp;
  // Subtracting the largest logit changes no ratio, and keeps exp from overflowing.
  const double top = ranked.empty() ? 0 : ranked.front().logit;
  double total = 0;
  for (Candidate& candidate : ranked) total += candidate.probability = exp(candidate.logit - top);
  return divided(std::move(ranked), total);
}

Distribution renormalized(Distribution survivors) {
  const double total = mass_of(survivors);
  return divided(std::move(survivors), total);
}

double log_total(const Distribution& ranked) {
  return ranked.front().logit - portable::log(ranked.front().probability);
}

double mass_of(const Distribution& candidates) {
  double total = 0;
  for (const Candidate& candidate : candidates) total += candidate.probability;
  return total;
}

std::vector<double> probabilities_by_id(const Distribution& distribution, size_t vocabulary) {
  std::vector<double> probabilities(vocabulary);
  for (const Candidate& candidate : distribution)
    probabilities[candidate.id] = candidate.probability;
  return probabilities;
}

std::vector<double> logits_by_id(const Distribution& distribution, size_t vocabulary) {
  std::vector<double> logits(vocabulary, -std::numeric_limits<double>::infinity());
  for (const Candidate& candidate : distribution) logits[candidate.id] = candidate.logit;
  return logits;
}

// -sum p ln p, where ln p = ln p_best + (logit - logit_best): one logarithm serves for all.
double entropy(const Distribution& distribution) {
  const Candidate& best = distribution.front();
  double mean_gap = 0;
  for (const Candidate& candidate : distribution) {
    if (candidate.probability > 0)
      mean_gap += candidate.probability * (best.logit - candidate.logit);
  }
  return mean_gap - portable::log(best.probability);
}

}  // namespace tokenstep
