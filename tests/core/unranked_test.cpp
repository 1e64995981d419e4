#include "sampling/unranked.h"

#include <limits>

#include "sampling/distribution.h"
#include "support/helpers.h"

using namespace tokenstep;

TEST_CASE("a softmax without a ranking has the bits of one with it") {
  Numbers numbers(21);
  // The last two put much of the mass just under the ranked logits, where sums tie and carry.
  for (const float spread : {0.0F, 3.0F, 30.0F, 900.0F, 0.5F, 0.01F}) {
    CAPTURE(spread);
    for (int round = 0; round < 60; ++round) {
      const std::vector<float> floats = numbers.floats(6000, spread);
      std::vector<double> logits(floats.begin(), floats.end());
      logits[1] = -std::numeric_limits<double>::infinity();
      if (spread > 0 && spread < 1) {
        logits[2] = 11.5;
        logits[3] = 11.2 + numbers.within(0.3F);
      }
      const Distribution initial = initial_distribution(logits);
      REQUIRE(same_bits(softmax_by_id(logits), probabilities_by_id(initial, logits.size())));
      REQUIRE(log_total_of(logits) == log_total(initial));
    }
  }
}

TEST_CASE("it refuses the same logits") {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  check_refused([] { softmax_by_id(std::vector{1.0, kInfinity}); }, "logits[1]");
  check_refused([] { log_total_of(std::vector{-kInfinity}); }, "finite");
}
