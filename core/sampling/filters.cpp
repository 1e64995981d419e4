#include "sampling/filters.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/portable_math.h"
#include "sampling/ranking.h"

namespace tokenstep {
namespace {

// Lets 0.40 + 0.25 + 0.15 + 0.10 equal 0.9, as it does on paper.
constexpr double kMassTolerance = 1e-9;
// Likewise lets 0.05 be a tenth of 0.5 after a round trip through logits.
constexpr double kRatioTolerance = 1e-12;

Distribution keep_first(Distribution ranked, size_t count) {
  if (count >= ranked.size()) return ranked;
  ranked.resize(count);
  return renormalized(std::move(ranked));
}

size_t settle_ties(const Distribution& ranked, size_t count, Ties ties) {
  while (ties == Ties::kAllStay && count < ranked.size() &&
         ranked[count].logit == ranked[count - 1].logit) {
    ++count;
  }
  return count;
}

}  // namespace

Distribution greedy(Distribution ranked) { return keep_first(std::move(ranked), 1); }

Distribution top_k(Distribution ranked, size_t k, Ties ties) {
  if (k == 0) return ranked;
  const size_t count = settle_ties(ranked, k, ties);
  return keep_first(std::move(ranked), count);
}

size_t nucleus_size(const Distribution& ranked, double p, Boundary boundary) {
  if (p >= 1) return ranked.size();  // Rounding must not trim the tail.
  const double goal = boundary == Boundary::kReaches ? p - kMassTolerance : p + kMassTolerance;
  size_t count = 1;
  double mass = ranked.front().probability;
  while (count < ranked.size() && mass < goal) mass += ranked[count++].probability;
  return count;
}

Distribution top_p(Distribution ranked, double p, Boundary boundary) {
  const size_t count = nucleus_size(ranked, p, boundary);
  return keep_first(std::move(ranked), count);
}

Distribution min_p(Distribution ranked, double share) {
  const double floor = share * ranked.front().probability * (1 - kRatioTolerance);
  size_t count = 1;
  while (count < ranked.size() && ranked[count].probability >= floor) ++count;
  return keep_first(std::move(ranked), count);
}

Distribution typical_p(Distribution candidates, double p, Boundary boundary, Ties ties) {
  if (p >= 1) return candidates;
  const double expected_surprise = entropy(candidates);
  Distribution by_typicality = candidates;
  size_t id_limit = 0;
  for (auto& [id, score, probability] : by_typicality) {
    const double distance = std::abs(-portable::log(probability) - expected_surprise);
    score = -std::min(distance, std::numeric_limits<double>::max());
    id_limit = std::max<size_t>(id_limit, id + 1);
  }
  by_typicality = ranked(std::move(by_typicality));
  by_typicality.resize(settle_ties(by_typicality, nucleus_size(by_typicality, p, boundary), ties));

  std::vector<bool> is_kept(id_limit);
  for (const Candidate& candidate : by_typicality) is_kept[candidate.id] = true;
  std::erase_if(candidates, [&](const Candidate& candidate) { return !is_kept[candidate.id]; });
  return renormalized(std::move(candidates));
}

}  // namespace tokenstep
