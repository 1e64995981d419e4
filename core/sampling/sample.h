#pragma once

#include <span>
#include <string>
#include <vector>

#include "sampling/draw.h"
#include "sampling/pipeline.h"

namespace tokenstep {

// A distribution as a table shows it.
struct Snapshot {
  std::vector<double> probabilities;  // By id; 0 where removed.
  size_t kept_count = 0;
  double entropy_bits = 0;
};

// One draw, with all that is needed to explain it.
struct Sample {
  Draw draw{};
  double u = 0;
  uint64_t position = 0;
  std::vector<double> logits;

  std::vector<Stage> stages;
  std::vector<double> stage_values;
  std::vector<Snapshot> snapshots;  // Before any stage, then after each one.
  std::vector<Token> order;         // Every id, likeliest first after bias and penalties.
  std::vector<uint8_t> removed_by;  // By id: 0 if kept, else 1 + an index into `stages`.
  std::vector<double> cumulative;   // By id: the running total in `order` that the cut was made on.
  std::vector<std::string> notices;
};

// In `removed_by`, for a token whose logit was -infinity from the start.
inline constexpr uint8_t kImpossible = 255;

Sample sample(std::vector<double> logits, const Plan& plan, const Context& context);

}  // namespace tokenstep
