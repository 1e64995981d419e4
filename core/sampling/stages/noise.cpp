// Moves each logit by up to an amount either way, as another machine's rounding might.

#include "sampling/random.h"
#include "sampling/stage.h"

namespace tokenstep::stages {
namespace {

Outcome run(Distribution candidates, const Inputs& in, const Context& context) {
  const double amount = in.number("logitNoise");
  // Each position has a stretch of the seed's stream to itself, far beyond any that draws use.
  RandomStream random(context.seed, Uint128{context.position + 1} << 64U);
  std::vector<double> shifts(context.vocabulary);
  for (double& shift : shifts) shift = (2 * random.next() - 1) * amount;
  for (auto& [id, logit, probability] : candidates) logit = finite_logit(logit + shifts[id]);
  return {softmax(ranked(std::move(candidates))), amount, {{"shifts", std::move(shifts)}}};
}

}  // namespace

Stage noise() {
  return {
      .name = "noise",
      .label = "Noise",
      .kind = Kind::kAdjustment,
      .place = Place::kFirst,
      .is_random = true,
      .parameters = {{
          .key = "logitNoise",
          .control = "noise",
          .label = "Noise",
          .help = "The most that seeded noise moves each logit",
          .limits = {0, 100},
      }},
      .run = run,
  };
}

}  // namespace tokenstep::stages
