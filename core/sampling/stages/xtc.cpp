// "Exclude top choices": now and then, removes all the likely tokens but the least likely of them.

#include "sampling/cuts.h"
#include "sampling/random.h"

namespace tokenstep::stages {
namespace {

constexpr double kLargestThreshold = 0.5;

Outcome run(Distribution ranked, const Inputs& in, const Context& context) {
  const double chance = in.number("xtcProbability");
  const double given = in.number("xtcThreshold");
  const double threshold = given * (1 - kShareTolerance);
  const double coin = RandomStream(context.seed, context.position, ChildStream::kXtc).next();
  const size_t likely = count_at_least(ranked, threshold);
  const bool acts = coin <= chance && likely >= 2 && given <= kLargestThreshold;
  double mass = 1;
  if (acts) {
    ranked.erase(ranked.begin(), ranked.begin() + static_cast<ptrdiff_t>(likely - 1));
    mass = mass_of(ranked);
    ranked = softmax(std::move(ranked));
  }
  return {std::move(ranked),
          chance,
          {
              {"coin", coin},
              {"threshold", threshold},
              {"likelyCount", static_cast<double>(likely)},
              {"acts", acts},
              {"mass", mass},
          }};
}

}  // namespace

Stage xtc() {
  return {
      .name = "xtc",
      .label = "XTC",
      .kind = Kind::kFilter,
      .is_optional = true,
      .is_random = true,
      .parameters =
          {
              {
                  .key = "xtcProbability",
                  .label = "XTC probability",
                  .help = "How often the likeliest tokens are removed",
                  .limits = kShare,
                  .usual = 1,
                  .slider = kShareSlider,
              },
              {
                  .key = "xtcThreshold",
                  .label = "XTC threshold",
                  .help = "Of the tokens at least this likely, XTC leaves only the last",
                  .limits = kShare,
                  .off = 0.1,
                  .switches_stage_on = false,
              },
          },
      .run = run,
  };
}

}  // namespace tokenstep::stages
