#pragma once

#include <vector>

#include "sampling/draw.h"
#include "sampling/plan.h"

namespace tokenstep {

// A distribution as a table shows it.
struct Snapshot {
  std::vector<double> probabilities;  // By id; 0 where removed.
  size_t kept_count = 0;
  double entropy_bits = 0;
};

struct StageTrace {
  const Stage* stage;
  double value;
  Facts used;
  Snapshot after;
};

// One draw, with all that is needed to explain it.
struct Trace {
  Draw draw{};
  double u = 0;
  uint64_t position = 0;
  std::vector<double> logits;

  Snapshot model;
  std::vector<StageTrace> stages;
  size_t stages_before_top_p = 0;
  const Stage* cut_by = nullptr;    // The last stage that removed a token.
  std::vector<Token> order;         // Every id, likeliest first after bias and penalties.
  std::vector<uint8_t> removed_by;  // By id: 0 if kept, else 1 + an index into `stages`.
  std::vector<double> cumulative;   // By id: the running total in `order` that the cut was made on.
  Notices notices;

  [[nodiscard]] const Snapshot& last() const {
    return stages.empty() ? model : stages.back().after;
  }
};

// In `removed_by`, for a token whose logit was -infinity from the start.
inline constexpr uint8_t kImpossible = 255;

Trace sample(std::vector<double> logits, const Plan& plan, const Context& context,
             LastDistribution* last = nullptr);

}  // namespace tokenstep
