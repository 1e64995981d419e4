// Keeps the tokens that are at least a share as likely as the favourite.

#include "sampling/cuts.h"

namespace tokenstep::stages {
namespace {

// Lets 0.05 be a tenth of 0.5 after a round trip through logits.
constexpr double kTolerance = 1e-12;

Outcome run(Distribution ranked, const Inputs& in, const Context& /*context*/) {
  const double share = in.number("minP");
  const double best = ranked.front().probability;
  const double threshold = share * best * (1 - kTolerance);
  size_t count = 1;
  while (count < ranked.size() && ranked[count].probability >= threshold) ++count;
  return keep_first(std::move(ranked), count, share,
                    {{"best", best}, {"threshold", threshold}, {"tolerance", kTolerance}});
}

}  // namespace

Stage min_p() {
  return {
      .name = "min-p",
      .label = "Min-p",
      .kind = Kind::kFilter,
      .parameters = {{
          .key = "minP",
          .control = "minP",
          .label = "Min-p",
          .help = "Keeps tokens at least this share as likely as the favourite",
          .limits = kShare,
          .usual = 0.1,
          .slider = kShareSlider,
      }},
      .run = run,
  };
}

}  // namespace tokenstep::stages
