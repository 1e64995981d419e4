#include "sampling/adjustments.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/error.h"
#include "sampling/filters.h"
#include "sampling/ranking.h"

namespace tokenstep {
namespace {

// An infinite logit would turn into NaN in the softmax.
double finite(double logit) {
  constexpr double kLargest = std::numeric_limits<double>::max();
  return std::clamp(logit, -kLargest, kLargest);
}

size_t id_limit(const Distribution& candidates) {
  return size_t{std::ranges::max(candidates, {}, &Candidate::id).id} + 1;
}

std::vector<uint32_t> count_by_id(std::span<const Token> tokens, size_t limit) {
  std::vector<uint32_t> counts(limit);
  for (const Token token : tokens) {
    if (token < limit) ++counts[token];
  }
  return counts;
}

}  // namespace

Distribution bias(Distribution candidates, const LogitBias& biases) {
  Distribution allowed;
  allowed.reserve(candidates.size());
  for (Candidate& candidate : candidates) {
    const auto found = biases.find(candidate.id);
    const double amount = found == biases.end() ? 0 : found->second;
    if (std::isinf(amount)) continue;
    candidate.logit = finite(candidate.logit + amount);
    allowed.push_back(candidate);
  }
  if (allowed.empty()) throw InputError("logitBias bans every token; at least one must be left.");
  return softmax(ranked(std::move(allowed)));
}

Distribution penalize(Distribution candidates, const Penalties& penalties,
                      std::span<const Token> repeated, std::span<const Token> counted) {
  const auto repeats = count_by_id(repeated, id_limit(candidates));
  const auto counts = count_by_id(counted, repeats.size());
  for (auto& [id, logit, probability] : candidates) {
    // Dividing a negative logit would raise it, so that one is multiplied.
    if (repeats[id] > 0) {
      logit = finite(logit > 0 ? logit / penalties.repetition : logit * penalties.repetition);
    }
    if (counts[id] > 0)
      logit = finite(logit - (counts[id] * penalties.frequency + penalties.presence));
  }
  return softmax(ranked(std::move(candidates)));
}

Distribution temperature(Distribution ranked, double degrees) {
  if (degrees == 0) return greedy(std::move(ranked));
  // If even the best logit would overflow, measure all from it: the softmax is the same.
  const double best = ranked.front().logit;
  const double origin = std::isfinite(best / degrees) ? 0 : best;
  for (Candidate& candidate : ranked)
    candidate.logit = finite((candidate.logit - origin) / degrees);
  return softmax(std::move(ranked));
}

Distribution add_noise(Distribution candidates, double amount, RandomStream random) {
  std::vector<double> noise(id_limit(candidates));
  for (double& shift : noise) shift = (2 * random.next() - 1) * amount;
  for (Candidate& candidate : candidates)
    candidate.logit = finite(candidate.logit + noise[candidate.id]);
  return softmax(ranked(std::move(candidates)));
}

}  // namespace tokenstep
