// A comparison sort of 150,000 logits would take a whole frame. Dealing them into buckets by value
// first gives the same order in close to linear time.

#include "sampling/ranking.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace tokenstep {
namespace {

constexpr size_t kFewEnoughToCompare = 16;
constexpr size_t kMostBuckets = 1024;  // More would scatter writes beyond the processor's cache.
constexpr int kMostRounds = 4;

constexpr auto kRanksBefore = [](const Candidate& a, const Candidate& b) {
  return a.logit != b.logit ? a.logit > b.logit : a.id < b.id;
};

void insertion_sort(std::span<Candidate> candidates) {
  for (size_t i = 1; i < candidates.size(); ++i) {
    const Candidate moving = candidates[i];
    size_t place = i;
    for (; place > 0 && kRanksBefore(moving, candidates[place - 1]); --place) {
      candidates[place] = candidates[place - 1];
    }
    candidates[place] = moving;
  }
}

// Leaves each candidate at most kFewEnoughToCompare places from where it belongs.
void nearly_sort(std::span<Candidate> candidates, std::span<Candidate> scratch, int rounds_left) {
  const auto [low, high] = std::ranges::minmax(candidates, {}, &Candidate::logit);
  const size_t buckets = std::min(kMostBuckets, 2 * candidates.size());
  const double buckets_per_logit = static_cast<double>(buckets - 1) / (high.logit - low.logit);
  if (rounds_left == 0 || !std::isnormal(buckets_per_logit)) {
    std::ranges::sort(candidates, kRanksBefore);
    return;
  }
  const auto bucket_of = [buckets_per_logit, top = high.logit](const Candidate& candidate) {
    return static_cast<size_t>((top - candidate.logit) * buckets_per_logit);
  };

  std::vector<uint32_t> next_place(buckets + 1);
  for (const Candidate& candidate : candidates) ++next_place[bucket_of(candidate) + 1];
  std::partial_sum(next_place.begin(), next_place.end(), next_place.begin());
  for (const Candidate& candidate : candidates)
    scratch[next_place[bucket_of(candidate)]++] = candidate;
  std::copy_n(scratch.begin(), candidates.size(), candidates.begin());

  size_t start = 0;
  for (const size_t end : next_place) {
    if (end - start > kFewEnoughToCompare) {
      nearly_sort(candidates.subspan(start, end - start), scratch, rounds_left - 1);
    }
    start = end;
  }
}

}  // namespace

Distribution ranked(Distribution candidates) {
  if (candidates.size() > kFewEnoughToCompare) {
    Distribution scratch(candidates.size());
    nearly_sort(candidates, scratch, kMostRounds);
  }
  insertion_sort(candidates);
  return candidates;
}

}  // namespace tokenstep
