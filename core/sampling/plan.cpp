#include "sampling/plan.h"

#include <algorithm>

#include "sampling/unranked.h"

namespace tokenstep {
namespace {

using Order = std::vector<std::string_view>;

const Parameter& runtime_parameter() {
  static const Parameter parameter = [] {
    Parameter runtime{
        .key = "runtime",
        .label = "Runtime",
        .help = "Follows another program's order and rules",
        .type = Parameter::Type::kChoice,
    };
    for (const Runtime& each : other_runtimes()) runtime.choices.push_back(each.name);
    return runtime;
  }();
  return parameter;
}

const Parameter& order_parameter() {
  static const Parameter parameter{
      .key = "order",
      .label = "Order of stages",
      .help = "Stages that swap places to run in this order, as in \"top-p temperature\"",
      .type = Parameter::Type::kNames,
  };
  return parameter;
}

// The named stages swap among their own places; the others stay where they are.
Order reordered(const Order& usual, const Names& named) {
  const MessageValue each_stage = Message("eachStage").about("order");
  std::vector<size_t> places;
  for (const std::string& name : named) {
    const size_t place = index_of(each_stage, name, usual);
    if (std::ranges::count(places, place) > 0) {
      throw InputError(Message("orderRepeats", "order", '"' + name + '"'));
    }
    places.push_back(place);
  }
  Order order = usual;
  std::vector<size_t> ascending = places;
  std::ranges::sort(ascending);
  for (size_t i = 0; i < places.size(); ++i) order[ascending[i]] = usual[places[i]];
  return order;
}

Order order_of(const Settings& settings, const Runtime& runtime) {
  const auto* named = given_value<Names>(order_parameter(), settings);
  if (named == nullptr) return runtime.order;
  if (runtime.family != Family::kOwn) refuse_lacking(order_parameter().key, runtime);
  return reordered(runtime.order, *named);
}

// A value that the mode ignores must still be valid.
std::vector<Inputs> read_stages(const Settings& settings, const Runtime& runtime,
                                TokenLabels* labels, Notices& notices) {
  std::vector<Inputs> running;
  for (const Stage& stage : all_stages()) {
    const auto is_given = [&](const Parameter& each) { return settings.params.contains(each.key); };
    if (!stage.owns(settings.mode) && std::ranges::none_of(stage.parameters, is_given)) continue;
    Inputs in(stage, settings, runtime);
    const Notices remarks = stage.adapt == nullptr ? Notices{} : stage.adapt(in);
    const Parameter* const cause = in.switched_on_by();
    if (cause != nullptr && stage.place == Place::kOrdered &&
        std::ranges::count(runtime.order, stage.name) == 0) {
      refuse_lacking(cause->key, runtime);
    }
    if (stage.check != nullptr && labels != nullptr) stage.check(in, *labels);
    if (!mode_has(settings.mode, stage)) continue;
    notices.insert(notices.end(), remarks.begin(), remarks.end());
    if (cause != nullptr || stage.owns(settings.mode)) running.push_back(std::move(in));
  }
  return running;
}

}  // namespace

bool mode_has(std::string_view mode, const Stage& stage) {
  if (stage.kind == Kind::kFilter) return mode == stage.name || mode == "combined";
  return stage.kind != Kind::kScale || mode != "greedy";
}

std::vector<const Parameter*> general_parameters() {
  std::vector all{&runtime_parameter(), &order_parameter()};
  for (const Parameter& each : text_parameters()) all.push_back(&each);
  return all;
}

std::vector<const Parameter*> all_parameters() {
  // Sliders, other values and choices have two groups each: the reorderable stages', then the rest.
  std::array<std::vector<const Parameter*>, 8> groups;
  for (const Stage& stage : all_stages()) {
    for (const Parameter& each : stage.parameters) {
      size_t group = stage.place == Place::kOrdered ? 0 : 1;
      if (!each.slider) group += each.choices.empty() ? 2U : 4U;
      groups[stage.is_optional ? 7 : group].push_back(&each);
    }
  }
  groups[6] = general_parameters();
  std::vector<const Parameter*> all;
  for (const auto& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

const Runtime& runtime_of(const Settings& settings) {
  const auto* name = given_value<std::string>(runtime_parameter(), settings);
  if (name == nullptr) return own_runtime();
  return *std::ranges::find(other_runtimes(), *name, &Runtime::name);
}

double Plan::lookback() const {
  double most = 0;
  for (const Inputs& in : stages) {
    if (in.stage().lookback != nullptr) most = std::max(most, in.stage().lookback(in));
  }
  return most;
}

Plan make_plan(const Settings& settings, TokenLabels* labels) {
  index_of("mode", settings.mode, kModes);
  const Runtime& runtime = runtime_of(settings);
  Plan plan{.order = order_of(settings, runtime), .text = read_text_rules(settings)};
  const std::vector<Inputs> running = read_stages(settings, runtime, labels, plan.notices);
  const auto add = [&](const auto& is_next) {
    for (const Inputs& in : running) {
      if (is_next(in.stage())) plan.stages.push_back(in);
    }
  };
  add([](const Stage& stage) { return stage.place == Place::kFirst; });
  for (const std::string_view name : plan.order) {
    if (name == "top-p") plan.stages_before_top_p = plan.stages.size();
    add([&](const Stage& stage) { return stage.name == name; });
  }
  add([](const Stage& stage) { return stage.place == Place::kLast; });
  return plan;
}

std::vector<double> final_probabilities(std::span<const double> logits, const Plan& plan,
                                        const Context& context) {
  const auto can_be_unranked = [](const Inputs& in) { return in.stage().run_unranked != nullptr; };
  if (std::ranges::all_of(plan.stages, can_be_unranked)) {
    std::vector<double> by_id(logits.begin(), logits.end());
    const auto run = [&](const Inputs& in) { return in.stage().run_unranked(by_id, in); };
    if (std::ranges::all_of(plan.stages, run)) return softmax_by_id(by_id);
  }
  Distribution candidates = initial_distribution(logits);
  for (const Inputs& in : plan.stages) {
    candidates = in.stage().run(std::move(candidates), in, context).left;
  }
  return probabilities_by_id(candidates, context.vocabulary);
}

}  // namespace tokenstep
