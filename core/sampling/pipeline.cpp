#include "sampling/pipeline.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "sampling/ranking.h"

namespace tokenstep {
namespace {

Distribution run_penalties(Distribution candidates, const Plan& plan,
                           std::span<const Token> history) {
  const size_t window = plan.profile->penalty_window.value_or(history.size());
  const auto recent = history.last(std::min(history.size(), window));
  const auto output = history.subspan(std::min(history.size(), plan.prompt_length));
  return penalize(std::move(candidates), plan.penalties, recent,
                  plan.profile->counts_output_only ? output : recent);
}

// Equal logits give every survivor the same chance.
Distribution uniform(Distribution survivors) {
  for (Candidate& candidate : survivors) candidate.logit = 0;
  return softmax(std::move(survivors));
}

// Each position has a stretch of the seed's stream to itself, far beyond any that draws use.
RandomStream noise_stream(const Context& context) {
  return {context.seed, Uint128{context.position + 1} << 64U};
}

}  // namespace

Distribution initial_distribution(std::span<const double> logits) {
  Distribution candidates;
  candidates.reserve(logits.size());
  for (Token id = 0; id < logits.size(); ++id) {
    if (std::isfinite(logits[id])) {
      candidates.push_back({id, logits[id], 0});
    } else if (std::isnan(logits[id]) || logits[id] > 0) {
      refuse("logits[" + std::to_string(id) + "]", "finite or -Infinity", logits[id]);
    }
  }
  if (candidates.empty())
    throw InputError("logits must hold at least one finite number; got none.");
  return softmax(ranked(std::move(candidates)));
}

Distribution run_stage(Stage stage, Distribution candidates, const Plan& plan,
                       const Context& context) {
  const Profile& profile = *plan.profile;
  switch (stage) {
    case Stage::kNoise: return add_noise(std::move(candidates), plan.noise, noise_stream(context));
    case Stage::kBias: return bias(std::move(candidates), plan.biases);
    case Stage::kPenalties: return run_penalties(std::move(candidates), plan, context.history);
    case Stage::kTemperature: return temperature(std::move(candidates), plan.temperature);
    case Stage::kTopK: return top_k(std::move(candidates), plan.top_k, profile.top_k_ties);
    case Stage::kTopP: return top_p(std::move(candidates), plan.top_p, plan.top_p_boundary);
    case Stage::kMinP: return min_p(std::move(candidates), plan.min_p);
    case Stage::kTypicalP:
      return typical_p(std::move(candidates), plan.typical_p, profile.typical_boundary,
                       profile.typical_ties);
    case Stage::kGreedy: return greedy(std::move(candidates));
    case Stage::kUniform: return uniform(std::move(candidates));
  }
  return candidates;
}

std::vector<double> probabilities_by_id(const Distribution& distribution, size_t vocabulary) {
  std::vector<double> probabilities(vocabulary);
  for (const Candidate& candidate : distribution)
    probabilities[candidate.id] = candidate.probability;
  return probabilities;
}

std::vector<double> final_probabilities(std::span<const double> logits, const Plan& plan,
                                        const Context& context) {
  Distribution candidates = initial_distribution(logits);
  for (const Stage stage : plan.stages) {
    candidates = run_stage(stage, std::move(candidates), plan, context);
  }
  return probabilities_by_id(candidates, logits.size());
}

}  // namespace tokenstep
