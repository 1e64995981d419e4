#include "sampling/sample.h"

#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "base/portable_math.h"

namespace tokenstep {
namespace {

// The index of the snapshot that top-p works on; failing that, the first filter; or else the last.
size_t snapshot_at_cut(const std::vector<Stage>& stages) {
  auto cut = std::ranges::find(stages, Stage::kTopP);
  if (cut == stages.end()) cut = std::ranges::find_if(stages, is_filter);
  return static_cast<size_t>(cut - stages.begin());
}

// Every token counts as removed by the coming stage, until that stage's result clears it.
void record_survivors(Sample& result, const Distribution& survivors, uint8_t coming_stage) {
  for (const Candidate& candidate : survivors) result.removed_by[candidate.id] = coming_stage;
}

// The survivors move to the front, in their new order; the others keep theirs.
void record_order(Sample& result, const Distribution& survivors, uint8_t mark_of_survivors) {
  std::erase_if(result.order, [&](Token id) { return result.removed_by[id] == mark_of_survivors; });
  result.order.insert(result.order.begin(), survivors.size(), 0);
  std::ranges::transform(survivors, result.order.begin(), &Candidate::id);
}

void record_cumulative(Sample& result, const Distribution& candidates) {
  double mass = 0;
  for (const Candidate& candidate : candidates) {
    mass += candidate.probability;
    result.cumulative[candidate.id] = std::min(mass, 1.0);
  }
}

void record(Sample& result, const Distribution& candidates) {
  const size_t done = result.snapshots.size();
  const auto mark = static_cast<uint8_t>(done == result.stages.size() ? 0 : done + 1);
  record_survivors(result, candidates, mark);
  if (done == 0 || can_change_ranks(result.stages[done - 1]))
    record_order(result, candidates, mark);
  if (done == snapshot_at_cut(result.stages)) record_cumulative(result, candidates);
  result.snapshots.push_back({probabilities_by_id(candidates, result.logits.size()),
                              candidates.size(), entropy(candidates) / portable::kLn2});
}

}  // namespace

Sample sample(std::vector<double> logits, const Plan& plan, const Context& context) {
  const size_t vocabulary = logits.size();
  Distribution candidates = initial_distribution(logits);
  if (!plan.biases.empty()) {
    require_whole("Each id in logitBias", plan.biases.rbegin()->first, 0,
                  static_cast<double>(vocabulary - 1));
  }
  Sample result{
      .u = RandomStream(context.seed, context.position).next(),
      .position = context.position,
      .logits = std::move(logits),
      .stages = plan.stages,
      .order = std::vector<Token>(vocabulary),
      .removed_by = std::vector<uint8_t>(vocabulary, kImpossible),
      .cumulative = std::vector<double>(vocabulary),
      .notices = plan.notices,
  };
  std::iota(result.order.begin(), result.order.end(), 0);

  record(result, candidates);
  for (const Stage stage : plan.stages) {
    candidates = run_stage(stage, std::move(candidates), plan, context);
    result.stage_values.push_back(plan.value_of(stage));
    record(result, candidates);
  }
  result.draw = draw(result.snapshots.back().probabilities, result.u);
  return result;
}

}  // namespace tokenstep
