#include "sampling/distribution.h"

#include "base/portable_math.h"

namespace tokenstep {

Distribution softmax(Distribution ranked) {
  // Subtracting the largest logit changes no ratio, and keeps exp from overflowing.
  for (Candidate& candidate : ranked) {
    candidate.probability = portable::exp(candidate.logit - ranked.front().logit);
  }
  return renormalized(std::move(ranked));
}

Distribution renormalized(Distribution survivors) {
  double total = 0;
  for (const Candidate& candidate : survivors) total += candidate.probability;
  for (Candidate& candidate : survivors) candidate.probability /= total;
  return survivors;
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
