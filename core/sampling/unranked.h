#pragma once

#include <span>
#include <vector>

// The bits of `initial_distribution`, for callers that need no ranking, which is most of its cost.
// Both throw as it does.
namespace tokenstep {

std::vector<double> softmax_by_id(std::span<const double> logits);

// A logit less this is ln p.
double log_total_of(std::span<const double> logits);

}  // namespace tokenstep
