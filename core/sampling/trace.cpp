#include "sampling/trace.h"

#include <algorithm>
#include <numeric>

#include "base/portable_math.h"

namespace tokenstep {
namespace {

// How many stages run before the total is taken: at top-p, or else the first filter, or the draw.
size_t stages_before_total(const Plan& plan) {
  auto cut = std::ranges::find(plan.stages, "top-p", [](auto& in) { return in.stage().name; });
  if (cut == plan.stages.end()) {
    cut = std::ranges::find(plan.stages, Kind::kFilter, [](auto& in) { return in.stage().kind; });
  }
  return static_cast<size_t>(cut - plan.stages.begin());
}

std::vector<double> running_total(const Distribution& candidates, size_t vocabulary) {
  std::vector<double> totals(vocabulary);
  double mass = 0;
  for (const Candidate& candidate : candidates) {
    mass += candidate.probability;
    totals[candidate.id] = std::min(mass, 1.0);
  }
  return totals;
}

Snapshot snapshot_of(const Distribution& candidates, size_t vocabulary) {
  return {probabilities_by_id(candidates, vocabulary), candidates.size(),
          entropy(candidates) / portable::kLn2};
}

// Blames `cause` for each token that was in play until now, and is not among the survivors.
void note_removals(Trace& trace, const Distribution& survivors, uint8_t cause) {
  if (trace.last().kept_count == trace.removed_by.size()) {
    std::ranges::fill(trace.removed_by, cause);
  } else {
    for (uint8_t& mark : trace.removed_by) mark = mark == 0 ? cause : mark;
  }
  for (const Candidate& survivor : survivors) trace.removed_by[survivor.id] = 0;
}

// The survivors move to the front, in their new order; the others keep theirs.
void note_ranking(Trace& trace, const Distribution& survivors) {
  std::erase_if(trace.order, [&](Token id) { return trace.removed_by[id] == 0; });
  trace.order.insert(trace.order.begin(), survivors.size(), 0);
  std::ranges::transform(survivors, trace.order.begin(), &Candidate::id);
}

Distribution run_traced(Trace& trace, Distribution candidates, const Inputs& in,
                        const Context& context) {
  const Stage& stage = in.stage();
  const bool is_adjustment = stage.kind == Kind::kAdjustment;
  std::vector<double> logits_before;
  if (is_adjustment) logits_before = logits_by_id(candidates, context.vocabulary);

  auto [left, value, used] = stage.run(std::move(candidates), in, context);
  if (left.size() < trace.last().kept_count) {
    note_removals(trace, left, static_cast<uint8_t>(trace.stages.size() + 1));
    trace.cut_by = &stage;
  }
  if (is_adjustment) {
    note_ranking(trace, left);
    used.push_back({"logitsBefore", std::move(logits_before)});
    used.push_back({"logitsAfter", logits_by_id(left, context.vocabulary)});
  }
  trace.stages.push_back({&stage, value, std::move(used), snapshot_of(left, context.vocabulary)});
  return std::move(left);
}

}  // namespace

Trace sample(std::vector<double> logits, const Plan& plan, const Context& context,
             LastDistribution* last) {
  const size_t vocabulary = context.vocabulary;
  Distribution candidates = last == nullptr ? initial_distribution(logits) : last->of(logits);
  Trace trace{
      .u = RandomStream(context.seed, context.position).next(),
      .position = context.position,
      .logits = std::move(logits),
      .model = snapshot_of(candidates, vocabulary),
      .stages_before_top_p = plan.stages_before_top_p,
      .order = std::vector<Token>(vocabulary),
      .removed_by = std::vector<uint8_t>(vocabulary),
      .notices = plan.notices,
  };
  if (candidates.size() < vocabulary) {
    std::iota(trace.order.begin(), trace.order.end(), 0);
    note_removals(trace, candidates, kImpossible);
    note_ranking(trace, candidates);
  } else {
    std::ranges::transform(candidates, trace.order.begin(), &Candidate::id);
  }

  const auto run_all = [&](std::span<const Inputs> stages) {
    for (const Inputs& in : stages)
      candidates = run_traced(trace, std::move(candidates), in, context);
  };
  const size_t before_total = stages_before_total(plan);
  run_all(std::span(plan.stages).first(before_total));
  trace.cumulative = running_total(candidates, vocabulary);
  run_all(std::span(plan.stages).subspan(before_total));
  trace.draw = draw(trace.last().probabilities, trace.u);
  return trace;
}

}  // namespace tokenstep
