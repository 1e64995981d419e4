// A softmax adds its powers from the largest down, and the order shows in the last bit. But while
// a sum keeps its exponent, each addition rounds its term to the same grid. So unless a term lies
// halfway between two points of that grid, the many small ones can be added in any order.

#include "sampling/unranked.h"

#include <cmath>
#include <optional>
#include <utility>

#include "base/portable_math.h"
#include "sampling/distribution.h"

namespace tokenstep {
namespace {

// Logits this close to the best are ranked. The rest then seldom change the exponent, or tie.
constexpr double kRankedSpan = 11;

struct Powers {
  double top;
  std::vector<double> by_id;  // e^(logit - top)
  double total = 0;
};

std::optional<double> finite_top(std::span<const double> logits) {
  double top = -std::numeric_limits<double>::infinity();
  for (const double logit : logits) {
    if (logit <= top) continue;
    if (!std::isfinite(logit)) return std::nullopt;
    top = logit;
  }
  return std::isfinite(top) ? std::optional(top) : std::nullopt;
}

// Nothing where the order matters, or the logits are at fault.
std::optional<Powers> powers_of(std::span<const double> logits) {
  const std::optional<double> top = finite_top(logits);
  if (!top) return std::nullopt;
  const portable::Exp exp;
  const double best = *top;
  std::vector<double> powers(logits.size());
  for (size_t id = 0; id < logits.size(); ++id) powers[id] = exp(logits[id] - best);

  const double least = best - kRankedSpan;
  Distribution head;
  for (Token id = 0; id < logits.size(); ++id) {
    if (logits[id] >= least) head.push_back({id, logits[id], std::exchange(powers[id], 0)});
  }
  head = ranked(std::move(head));
  double total = mass_of(head);
  const double power_of_two = std::ldexp(1.0, std::ilogb(total));
  const double halfway = power_of_two * 0x1p-53;
  for (const double power : powers) {
    const double sum = total + power;
    if (std::abs(power - (sum - total)) == halfway) return std::nullopt;
    total = sum;
  }
  if (total >= 2 * power_of_two) return std::nullopt;
  for (const Candidate& each : head) powers[each.id] = each.probability;
  return Powers{best, std::move(powers), total};
}

}  // namespace

std::vector<double> softmax_by_id(std::span<const double> logits) {
  std::optional<Powers> powers = powers_of(logits);
  if (!powers) return probabilities_by_id(initial_distribution(logits), logits.size());
  for (const double total = powers->total; double& power : powers->by_id) power /= total;
  return std::move(powers->by_id);
}

double log_total_of(std::span<const double> logits) {
  const std::optional<Powers> powers = powers_of(logits);
  return powers ? powers->top - portable::log(1 / powers->total)
                : log_total(initial_distribution(logits));
}

}  // namespace tokenstep
