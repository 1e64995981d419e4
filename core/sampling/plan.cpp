#include "sampling/plan.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"

namespace tokenstep {
namespace {

using Names = std::span<const std::string_view>;

constexpr double kDefaultTopK = 8;
constexpr double kDefaultTopP = 0.9;
constexpr double kDefaultMinP = 0.1;
constexpr double kLargestCount = 1e9;  // Above any vocabulary or text, and within 32 bits.

size_t index_of(std::string_view argument, std::string_view value, Names allowed) {
  const auto found = std::ranges::find(allowed, value);
  if (found != allowed.end()) return static_cast<size_t>(found - allowed.begin());
  std::string message = std::string(argument) + " must be one of ";
  for (const std::string_view name : allowed) message += '"' + std::string(name) + "\", ";
  message.replace(message.size() - 2, 2, "; got \"");
  throw InputError(message + std::string(value) + "\".");
}

const Profile& find_profile(const std::optional<std::string>& runtime) {
  if (!runtime) return own_profile();
  std::vector<std::string_view> names;
  for (const Profile& profile : runtime_profiles()) names.push_back(profile.name);
  return runtime_profiles()[index_of("runtime", *runtime, names)];
}

std::string under(const Profile& profile) {
  return " under runtime \"" + std::string(profile.name) + '"';
}

void refuse_if(bool is_lacking, std::string_view setting, const Profile& profile) {
  if (!is_lacking) return;
  throw InputError(std::string(setting) + " does not exist" + under(profile) +
                   "; leave it out or choose another runtime.");
}

double read_share(std::string_view name, double value, bool refuses_zero, const Profile& profile) {
  require(value >= 0 && value <= 1, name, "from 0 to 1", value);
  if (refuses_zero) require(value > 0, name, "above 0" + under(profile), value);
  return value;
}

void read_filters(Plan& plan, const Settings& settings) {
  const Profile& profile = *plan.profile;
  const double k = settings.top_k.value_or(settings.mode == "top-k" ? kDefaultTopK : 0);
  require(std::isfinite(k) && k == std::floor(k) && k >= profile.lowest_top_k, "topK (k)",
          "a whole number, 0 (off) or more", k);
  plan.top_k = static_cast<size_t>(std::clamp(k, 0.0, kLargestCount));

  const double p = settings.top_p.value_or(settings.mode == "top-p" ? kDefaultTopP : 1);
  plan.top_p = read_share("topP (p)", p, profile.refuses_zero_top_p, profile);
  const double share = settings.min_p.value_or(settings.mode == "min-p" ? kDefaultMinP : 0);
  plan.min_p = read_share("minP", share, false, profile);
  plan.typical_p = read_share("typicalP", settings.typical_p.value_or(1),
                              profile.refuses_zero_typical_p, profile);

  constexpr auto kRules = std::to_array<std::string_view>({"reaches", "exceeds"});
  if (settings.top_p_rule && index_of("topPRule", *settings.top_p_rule, kRules) == 1) {
    plan.top_p_boundary = Boundary::kExceeds;
  }
}

void read_temperature(Plan& plan, const Settings& settings) {
  const Profile& profile = *plan.profile;
  const double given = settings.temperature.value_or(1);
  require(std::isfinite(given) && given >= profile.lowest_temperature, "temperature",
          "a finite number, 0 or more", given);
  plan.temperature = given > 0 ? std::max(given, profile.least_positive_temperature) : 0;
  if (settings.mode == "greedy") return;
  if (plan.temperature != given) {
    plan.notices.push_back("Temperature " + spell(given) + " acts as " + spell(plan.temperature) +
                           under(profile) + ".");
  } else if (given == 0 && profile.refuses_zero_temperature) {
    plan.notices.push_back("Sampling at temperature 0 is an error" + under(profile) +
                           "; Tokenstep picks greedily instead.");
  }
}

void read_biases(Plan& plan, const Settings& settings) {
  const double largest = plan.profile->largest_bias;
  for (const auto& [id, amount] : settings.logit_bias) {
    require(amount < Profile::kUnlimited, "logitBias", "a finite number, or -Infinity to ban",
            amount);
    if (amount == 0) continue;
    plan.biases[id] = std::isinf(amount) ? amount : std::clamp(amount, -largest, largest);
  }
  const auto is_beyond = [&](const auto& entry) { return std::abs(entry.second) > largest; };
  if (std::ranges::any_of(settings.logit_bias, is_beyond)) {
    plan.notices.push_back("Bias is clamped to ±" + spell(largest) + under(*plan.profile) +
                           ", though Tokenstep still lets -Infinity ban.");
  }
}

double read_count_penalty(std::string_view name, double value, const Profile& profile) {
  require(std::isfinite(value), name, "a finite number", value);
  refuse_if(value != 0 && !profile.has_frequency_and_presence, name, profile);
  if (std::abs(value) > profile.largest_penalty) {
    refuse(name, "within ±" + spell(profile.largest_penalty) + under(profile), value);
  }
  return value;
}

void read_penalties(Plan& plan, const Settings& settings) {
  const Profile& profile = *plan.profile;
  auto& [repetition, frequency, presence] = plan.penalties;
  repetition = settings.repetition_penalty.value_or(1);
  require(std::isfinite(repetition) && repetition > 0, "repetitionPenalty",
          "a finite number above 0 (1 is off)", repetition);
  frequency =
      read_count_penalty("frequencyPenalty", settings.frequency_penalty.value_or(0), profile);
  presence = read_count_penalty("presencePenalty", settings.presence_penalty.value_or(0), profile);

  require_whole("promptLength", settings.prompt_length.value_or(0), 0, kLargestCount);
  plan.prompt_length = static_cast<size_t>(settings.prompt_length.value_or(0));
  if (profile.counts_output_only && (frequency != 0 || presence != 0) && !settings.prompt_length) {
    plan.notices.push_back("Frequency and presence count only the output" + under(profile) +
                           ". Without promptLength, the whole text is taken as output.");
  }
}

// The named stages swap among their own places; the others stay where they are.
std::vector<Stage> reordered(std::vector<Stage> stages, const std::vector<std::string>& order) {
  std::vector<std::string_view> names(stages.size());
  std::ranges::transform(stages, names.begin(), name_of);
  std::vector<size_t> places;
  for (const std::string& name : order) {
    const size_t place = index_of("Each stage in order", name, names);
    if (std::ranges::count(places, place) > 0) {
      throw InputError("order must name each stage at most once; got \"" + name + "\" twice.");
    }
    places.push_back(place);
  }
  const std::vector<Stage> before = stages;
  std::vector<size_t> ascending = places;
  std::ranges::sort(ascending);
  for (size_t i = 0; i < places.size(); ++i) stages[ascending[i]] = before[places[i]];
  return stages;
}

bool is_on(Stage stage, const Plan& plan, std::string_view mode) {
  const auto filter_is_on = [&](bool is_set) {
    return mode == name_of(stage) || (mode == "combined" && is_set);
  };
  const auto [repetition, frequency, presence] = plan.penalties;
  switch (stage) {
    case Stage::kBias: return !plan.biases.empty();
    case Stage::kPenalties: return repetition != 1 || frequency != 0 || presence != 0;
    case Stage::kTemperature: return mode != "greedy" && plan.temperature != 1;
    case Stage::kTopK: return filter_is_on(plan.top_k > 0);
    case Stage::kTopP: return filter_is_on(plan.top_p < 1);
    case Stage::kMinP: return filter_is_on(plan.min_p > 0);
    case Stage::kTypicalP: return filter_is_on(plan.typical_p < 1);
    default: return false;
  }
}

void choose_stages(Plan& plan, const Settings& settings) {
  const Profile& profile = *plan.profile;
  constexpr auto kWays = std::to_array<std::string_view>({"proportional", "uniform"});
  const bool is_uniform =
      settings.renormalize && index_of("renormalize", *settings.renormalize, kWays) == 1;
  if (settings.runtime) {
    const auto lacks = [&](Stage stage) { return std::ranges::count(profile.order, stage) == 0; };
    refuse_if(!plan.biases.empty() && lacks(Stage::kBias), "logitBias", profile);
    refuse_if(plan.typical_p < 1 && lacks(Stage::kTypicalP), "typicalP", profile);
    refuse_if(is_uniform, "renormalize \"uniform\"", profile);
    refuse_if(plan.top_p_boundary == Boundary::kExceeds, "topPRule \"exceeds\"", profile);
    refuse_if(settings.order.has_value(), "order", profile);
  }

  if (plan.noise > 0) plan.stages.push_back(Stage::kNoise);
  for (const Stage stage :
       settings.order ? reordered(profile.order, *settings.order) : profile.order) {
    if (is_on(stage, plan, settings.mode)) plan.stages.push_back(stage);
  }
  if (settings.mode == "greedy") plan.stages.push_back(Stage::kGreedy);
  if (is_uniform) plan.stages.push_back(Stage::kUniform);
}

}  // namespace

double Plan::value_of(Stage stage) const {
  switch (stage) {
    case Stage::kNoise: return noise;
    case Stage::kTemperature: return temperature;
    case Stage::kTopK: return static_cast<double>(top_k);
    case Stage::kTopP: return top_p;
    case Stage::kMinP: return min_p;
    case Stage::kTypicalP: return typical_p;
    default: return 0;
  }
}

Plan make_plan(const Settings& settings) {
  constexpr auto kModes = std::to_array<std::string_view>(
      {"greedy", "temperature", "top-k", "top-p", "min-p", "combined"});
  index_of("mode", settings.mode, kModes);
  Plan plan{.profile = &find_profile(settings.runtime), .noise = settings.logit_noise.value_or(0)};
  require(plan.noise >= 0 && plan.noise <= 100, "logitNoise", "from 0 to 100", plan.noise);
  read_biases(plan, settings);
  read_penalties(plan, settings);
  read_temperature(plan, settings);
  read_filters(plan, settings);
  choose_stages(plan, settings);
  return plan;
}

}  // namespace tokenstep
