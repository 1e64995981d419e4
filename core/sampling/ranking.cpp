// A comparison sort of 150,000 logits would take a whole frame. Dealing them into buckets by value
// first gives the same order in close to linear time.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <span>

#include "base/error.h"
#include "sampling/distribution.h"

namespace tokenstep {
namespace {

constexpr size_t kFewEnoughToCompare = 16;
constexpr size_t kMostBuckets = 1024;  // More would scatter writes beyond the processor's cache.
constexpr int kMostRounds = 4;
constexpr uint32_t kDigitBits = 11;
constexpr uint32_t kDigits = 1U << kDigitBits;
// A digit and an index share 32 bits.
constexpr uint32_t kIndexBits = 32 - kDigitBits;
constexpr size_t kEnoughToDealFinely = 4096;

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

// It is not normal if the logits are all equal, too far apart to subtract, or not all finite.
template <typename CandidateAt>
Scale scale_for(size_t count, CandidateAt at, size_t buckets) {
  double top = at(0).logit;
  double bottom = top;
  for (uint32_t i = 0; i < count; ++i) {
    const double logit = at(i).logit;
    if (logit <= top && logit >= bottom) continue;
    if (std::isnan(logit)) return {};
    top = std::max(top, logit);
    bottom = std::min(bottom, logit);
  }
  return {top, static_cast<double>(buckets - 1) / (top - bottom)};
}

uint32_t bucket_in(Scale scale, const Candidate& candidate) {
  // Adding 2^52 leaves the rounded number in the low bits, sooner than a conversion would.
  const double rounded = (scale.top - candidate.logit) * scale.buckets_per_logit + 0x1p52;
  return static_cast<uint32_t>(std::bit_cast<uint64_t>(rounded));
}

void sort_bucket(std::span<Candidate> bucket, std::span<Candidate> spare, int rounds_left);

// Sorts `from` into `to`, and leaves `from` in any order.
void deal(std::span<Candidate> from, std::span<Candidate> to, int rounds_left) {
  const size_t buckets = std::min(kMostBuckets, 2 * from.size());
  const Scale scale = scale_for(from.size(), [from](uint32_t i) { return from[i]; }, buckets);
  if (rounds_left == 0 || !std::isnormal(scale.buckets_per_logit)) {
    std::ranges::copy(from, to.begin());
    std::ranges::sort(to, kRanksBefore);
    return;
  }
  const auto bucket_of = [scale](const Candidate& each) { return bucket_in(scale, each); };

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
    sort_bucket(to.subspan(start, end - start), from, rounds_left - 1);
    start = end;
  }
}

void sort_bucket(std::span<Candidate> bucket, std::span<Candidate> spare, int rounds_left) {
  if (bucket.size() <= kFewEnoughToCompare) {
    insertion_sort(bucket);
    return;
  }
  // Always the front of `spare`, which is then still in the processor's cache.
  std::ranges::copy(bucket, spare.begin());
  deal(spare.first(bucket.size()), bucket, rounds_left);
}

// Indices in the order of millions of buckets, by two rounds of a radix sort.
template <typename CandidateAt>
std::vector<uint32_t> dealt_finely(uint32_t count, CandidateAt at, Scale scale) {
  std::vector<uint32_t> tickets(count);
  std::vector<uint32_t> half_sorted(count);
  std::array<uint32_t, kDigits + 1> by_low{};
  std::array<uint32_t, kDigits + 1> by_high{};
  for (uint32_t i = 0; i < count; ++i) {
    const uint32_t bucket = tickets[i] = bucket_in(scale, at(i));
    ++by_low[bucket % kDigits + 1];
    ++by_high[bucket / kDigits + 1];
  }
  std::partial_sum(by_low.begin(), by_low.end(), by_low.begin());
  std::partial_sum(by_high.begin(), by_high.end(), by_high.begin());
  for (uint32_t i = 0; i < count; ++i) {
    const uint32_t bucket = tickets[i];
    half_sorted[by_low[bucket % kDigits]++] = bucket / kDigits << kIndexBits | i;
  }
  for (const uint32_t each : half_sorted)
    tickets[by_high[each >> kIndexBits]++] = each % (1U << kIndexBits);
  return tickets;
}

// Few of those buckets hold two of a model's logits, so hardly a comparison is left for the
// processor to guess wrongly. Empty for a vocabulary that is small, or that crowds them.
template <typename CandidateAt>
Distribution ranked_finely(size_t count, CandidateAt at) {
  if (count < kEnoughToDealFinely || count > 1U << kIndexBits) return {};
  const Scale scale = scale_for(count, at, size_t{kDigits} * kDigits);
  if (!std::isnormal(scale.buckets_per_logit)) return {};
  const std::vector<uint32_t> order = dealt_finely(static_cast<uint32_t>(count), at, scale);
  Distribution sorted(count);
  size_t moves_left = 2 * count;
  for (size_t i = 0; i < count; ++i) {
    const Candidate moving = at(order[i]);
    size_t place = i;
    for (; place > 0 && kRanksBefore(moving, sorted[place - 1]); --place) {
      if (moves_left-- == 0) return {};
      sorted[place] = sorted[place - 1];
    }
    sorted[place] = moving;
  }
  return sorted;
}

}  // namespace

Distribution ranked(Distribution candidates) {
  Distribution sorted =
      ranked_finely(candidates.size(), [all = candidates.data()](uint32_t i) { return all[i]; });
  if (sorted.size() == candidates.size()) return sorted;
  sorted.resize(candidates.size());
  deal(candidates, sorted, kMostRounds);
  return sorted;
}

Distribution ranked(std::span<const double> logits) {
  Distribution candidates = ranked_finely(
      logits.size(), [all = logits.data()](Token id) { return Candidate{id, all[id], 0}; });
  if (!candidates.empty()) return candidates;
  candidates.reserve(logits.size());
  for (Token id = 0; id < logits.size(); ++id) {
    if (std::isfinite(logits[id])) {
      candidates.push_back({id, logits[id], 0});
    } else if (std::isnan(logits[id]) || logits[id] > 0) {
      const std::string entry = "logits[" + spell(id) + "]";
      throw InputError(
          Message("mustBe", entry, Message("finiteLogit"), logits[id]).about("logits"));
    }
  }
  if (candidates.empty()) throw InputError(Message("noneFinite", "logits"));
  return ranked(std::move(candidates));
}

}  // namespace tokenstep
