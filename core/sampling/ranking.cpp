// A comparison sort of 150,000 logits would take a whole frame. Dealing them into buckets by value
// first gives the same order in close to linear time.

#include "sampling/ranking.h"

#include <algorithm>
#include <bit>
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

struct Scale {
  double top;
  double buckets_per_logit;
};

Scale scale_for(std::span<const Candidate> candidates, size_t buckets) {
  double top = candidates.front().logit;
  double bottom = top;
  for (const Candidate& candidate : candidates) {
    top = std::max(top, candidate.logit);
    bottom = std::min(bottom, candidate.logit);
  }
  return {top, static_cast<double>(buckets - 1) / (top - bottom)};
}

// Sorts `from` into `to`, and leaves `from` in any order.
void deal(std::span<Candidate> from, std::span<Candidate> to, int rounds_left) {
  const size_t buckets = std::min(kMostBuckets, 2 * from.size());
  const Scale scale = scale_for(from, buckets);
  // The scale is not normal if the logits are all equal, or too far apart to subtract.
  if (rounds_left == 0 || !std::isnormal(scale.buckets_per_logit)) {
    std::ranges::copy(from, to.begin());
    std::ranges::sort(to, kRanksBefore);
    return;
  }
  const auto bucket_of = [scale](const Candidate& candidate) {
    // Adding 2^52 leaves the rounded number in the low bits, sooner than a conversion would.
    const double rounded = (scale.top - candidate.logit) * scale.buckets_per_logit + 0x1p52;
    return static_cast<uint32_t>(std::bit_cast<uint64_t>(rounded));
  };

  std::vector<uint32_t> next_place(buckets + 1);
  for (const Candidate& candidate : from) ++next_place[bucket_of(candidate) + 1];
  const bool has_crowded_bucket = std::ranges::max(next_place) > kFewEnoughToCompare;
  std::partial_sum(next_place.begin(), next_place.end(), next_place.begin());
  for (const Candidate& candidate : from) to[next_place[bucket_of(candidate)]++] = candidate;
  if (!has_crowded_bucket) {
    insertion_sort(to);
    return;
  }

  size_t start = 0;
  for (const size_t end : next_place) {
    const std::span<Candidate> bucket = to.subspan(start, end - start);
    if (bucket.size() > kFewEnoughToCompare) {
      // Always the front of `from`, which is then still in the processor's cache.
      std::ranges::copy(bucket, from.begin());
      deal(from.first(bucket.size()), bucket, rounds_left - 1);
    } else {
      insertion_sort(bucket);
    }
    start = end;
  }
}

}  // namespace

Distribution ranked(Distribution candidates) {
  Distribution sorted(candidates.size());
  if (!candidates.empty()) deal(candidates, sorted, kMostRounds);
  return sorted;
}

}  // namespace tokenstep
