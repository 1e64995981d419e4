// Divides the logits. Zero is greedy.

#include <cmath>

#include "sampling/cuts.h"

namespace tokenstep::stages {
namespace {

constexpr double kLeastAboveZeroUnderVllm = 0.01;

Outcome run(Distribution ranked, const Inputs& in, const Context& /*context*/) {
  const double degrees = in.number("temperature");
  if (degrees == 0) return keep_first(std::move(ranked), 1, 0, {{"isGreedy", true}});
  // If even the best logit would overflow, measure all from it: the softmax is the same.
  const double best = ranked.front().logit;
  const double origin = std::isfinite(best / degrees) ? 0 : best;
  for (Candidate& candidate : ranked)
    candidate.logit = finite_logit((candidate.logit - origin) / degrees);
  return {softmax(std::move(ranked)), degrees, {{"origin", origin}}};
}

bool run_unranked(std::span<double> logits, const Inputs& in) {
  const double degrees = in.number("temperature");
  if (degrees == 0) return false;
  if (degrees == 1) return true;
  for (double& logit : logits) {
    const bool was_finite = std::isfinite(logit);
    logit /= degrees;
    if (std::isfinite(logit) != was_finite) return false;
  }
  return true;
}

Notices adapt(Inputs& in) {
  const double given = in.number("temperature");
  const double least = in.family() == Family::kVllm ? kLeastAboveZeroUnderVllm : 0;
  const double degrees = given > 0 ? std::max(given, least) : 0;
  in.replace("temperature", degrees);
  if (degrees != given) {
    return {Message("temperatureActsAs", given, degrees, in.runtime_name()).about("temperature")};
  }
  if (given != 0 || in.family() != Family::kTransformers) return {};
  return {Message("zeroIsError", in.runtime_name()).about("temperature")};
}

double least_under(Family family) { return family == Family::kLlamaCpp ? -kUnlimited : 0; }

}  // namespace

Stage temperature() {
  return {
      .name = "temperature",
      .label = "Temperature",
      .kind = Kind::kScale,
      .parameters = {{
          .key = "temperature",
          .label = "Temperature",
          .help = "Divides the logits; 0 is greedy",
          .limits = kFromZero,
          .least_under = least_under,
          .off = 1,
          .usual = 0.7,
          .slider = Slider{0, 2, 0.05},
      }},
      .run = run,
      .run_unranked = run_unranked,
      .adapt = adapt,
  };
}

}  // namespace tokenstep::stages
