#pragma once

#include <span>

#include "sampling/plan.h"

namespace tokenstep {

// Where in a run a step is taken.
struct Context {
  uint64_t seed = 0;
  uint64_t position = 0;
  std::span<const Token> history;
};

// The softmax of the logits, before any stage. A logit of -infinity is an impossible token.
Distribution initial_distribution(std::span<const double> logits);

Distribution run_stage(Stage stage, Distribution candidates, const Plan& plan,
                       const Context& context);

std::vector<double> probabilities_by_id(const Distribution& distribution, size_t vocabulary);

// Runs the whole plan and keeps no record of the steps between.
std::vector<double> final_probabilities(std::span<const double> logits, const Plan& plan,
                                        const Context& context);

}  // namespace tokenstep
