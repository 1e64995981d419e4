#include "sampling/draw.h"

#include <algorithm>
#include <numeric>

#include "base/interrupt.h"

namespace tokenstep {
namespace {

constexpr size_t kDrawsBetweenChecks = 1U << 16U;

// Rounding can leave the total just under u. The last possible token takes that sliver.
Token last_possible(std::span<const double> probabilities) {
  auto id = static_cast<Token>(probabilities.size() - 1);
  while (id > 0 && probabilities[id] == 0) --id;
  return id;
}

}  // namespace

Draw draw(std::span<const double> probabilities, double u) {
  const Token last = last_possible(probabilities);
  Token id = 0;
  double low = 0;
  while (id < last && low + probabilities[id] <= u) low += probabilities[id++];
  const double high = id == last ? 1 : low + probabilities[id];
  return {id, low, high, std::min(low > 0 ? u - low : 1, id < last ? high - u : 1)};
}

std::vector<uint32_t> tally(std::span<const double> probabilities, RandomStream random,
                            size_t count) {
  const auto contested = probabilities.first(last_possible(probabilities));
  std::vector<double> cumulative(contested.size());
  std::partial_sum(contested.begin(), contested.end(), cumulative.begin());
  std::vector<uint32_t> counts(probabilities.size());
  for (size_t i = 0; i < count; ++i) {
    if (i % kDrawsBetweenChecks == 0 && interrupt_check != nullptr) interrupt_check();
    const auto first_above = std::ranges::upper_bound(cumulative, random.next());
    ++counts[static_cast<size_t>(first_above - cumulative.begin())];
  }
  return counts;
}

}  // namespace tokenstep
