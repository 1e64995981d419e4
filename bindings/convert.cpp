#include "convert.h"

#include <algorithm>
#include <array>

#include "model/utf8.h"

namespace tokenstep::bindings {
namespace {

template <size_t kSize>
struct Literal {
  constexpr Literal(const char (&text)[kSize]) {  // NOLINT(modernize-avoid-c-arrays)
    std::ranges::copy(text, letters.begin());
  }
  std::array<char, kSize> letters{};
};

// A property name made once. JavaScript would otherwise decode it anew on every step.
template <Literal kName>
const val& operator""_key() {
  static const val key(kName.letters.data());
  return key;
}

template <typename Value>
std::optional<Value> optional(const val& value) {
  if (value.isUndefined()) return std::nullopt;
  return value.as<Value>();
}

template <typename Number>
val copy_of(std::span<const Number> numbers) {
  const val view(emscripten::typed_memory_view(numbers.size(), numbers.data()));
  // Quicker than slice(), which looks the constructor up on every call.
  static const val array_type = view["constructor"];
  return array_type.new_(view);
}

val from_snapshot(const Snapshot& snapshot, const val& probabilities) {
  val object = val::object();
  object.set("probabilities"_key, probabilities);
  object.set("keptCount"_key, snapshot.kept_count);
  object.set("entropy"_key, snapshot.entropy_bits);
  return object;
}

val from_stage(Stage stage) { return val(std::string(name_of(stage))); }

}  // namespace

val typed_array(std::span<const double> numbers) { return copy_of(numbers); }
val typed_array(std::span<const float> numbers) { return copy_of(numbers); }
val typed_array(std::span<const uint32_t> numbers) { return copy_of(numbers); }
val typed_array(std::span<const uint8_t> numbers) { return copy_of(numbers); }

Settings to_settings(const std::string& mode, const val& params) {
  Settings settings{
      .mode = mode,
      .temperature = optional<double>(params["temperature"_key]),
      .top_k = optional<double>(params["topK"_key]),
      .top_p = optional<double>(params["topP"_key]),
      .min_p = optional<double>(params["minP"_key]),
      .typical_p = optional<double>(params["typicalP"_key]),
      .repetition_penalty = optional<double>(params["repetitionPenalty"_key]),
      .frequency_penalty = optional<double>(params["frequencyPenalty"_key]),
      .presence_penalty = optional<double>(params["presencePenalty"_key]),
      .prompt_length = optional<double>(params["promptLength"_key]),
      .logit_noise = optional<double>(params["logitNoise"_key]),
      .renormalize = optional<std::string>(params["renormalize"_key]),
      .runtime = optional<std::string>(params["runtime"_key]),
      .top_p_rule = optional<std::string>(params["topPRule"_key]),
  };
  if (const val order = params["order"_key]; !order.isUndefined()) {
    settings.order = emscripten::vecFromJSArray<std::string>(order);
  }
  if (const val bias = params["logitBias"_key]; !bias.isUndefined()) {
    const auto ids = to_vector<Token>(bias["ids"]);
    const auto amounts = to_vector<double>(bias["amounts"]);
    for (size_t i = 0; i < ids.size(); ++i) settings.logit_bias[ids[i]] = amounts[i];
  }
  return settings;
}

val from_sample(const Sample& sample) {
  // The last stage and the step share one array, which spares a copy of the vocabulary.
  const val final_probabilities = typed_array(sample.snapshots.back().probabilities);
  val step = from_snapshot(sample.snapshots.back(), final_probabilities);
  step.set("id"_key, sample.draw.id);
  step.set("u"_key, sample.u);
  step.set("position"_key, static_cast<double>(sample.position));
  step.set("low"_key, sample.draw.low);
  step.set("high"_key, sample.draw.high);
  step.set("margin"_key, sample.draw.margin);
  step.set("logits"_key, typed_array(sample.logits));
  step.set("modelProbabilities"_key, typed_array(sample.snapshots.front().probabilities));
  step.set("modelEntropy"_key, sample.snapshots.front().entropy_bits);
  step.set("order"_key, typed_array(sample.order));
  step.set("removedBy"_key, typed_array(sample.removed_by));
  step.set("cumulative"_key, typed_array(sample.cumulative));
  step.set("notices"_key, val::array(sample.notices));
  val stages = val::array();
  for (size_t i = 0; i < sample.stages.size(); ++i) {
    const Snapshot& after = sample.snapshots[i + 1];
    const bool is_last = i + 1 == sample.stages.size();
    val stage =
        from_snapshot(after, is_last ? final_probabilities : typed_array(after.probabilities));
    stage.set("name"_key, from_stage(sample.stages[i]));
    stage.set("value"_key, sample.stage_values[i]);
    stages.set(i, stage);
  }
  step.set("stages"_key, stages);
  return step;
}

val from_beam_search(const BeamSearch& search, const Tokenizer& tokenizer) {
  val nodes = val::array();
  for (const BeamNode& node : search.nodes) {
    val object = val::object();
    object.set("parent", node.parent ? val(*node.parent) : val::null());
    object.set("token", to_utf8(tokenizer.characters()[node.token]));
    object.set("score", node.score);
    object.set("kept", node.is_kept);
    nodes.call<void>("push", object);
  }
  val beams = val::array();
  for (const size_t node : search.beams) {
    std::string text;
    for (const Token token : continuation(search, node))
      text += to_utf8(tokenizer.characters()[token]);
    val beam = val::object();
    beam.set("text", text);
    beam.set("score", search.nodes[node].score);
    beam.set("node", node);
    beams.call<void>("push", beam);
  }
  val result = val::object();
  result.set("nodes", nodes);
  result.set("beams", beams);
  return result;
}

val from_profile(const Profile& profile) {
  val order = val::array();
  for (const Stage stage : profile.order) order.call<void>("push", from_stage(stage));
  val defaults = val::object();
  defaults.set("temperature", profile.defaults.temperature);
  defaults.set("topK", profile.defaults.top_k);
  defaults.set("topP", profile.defaults.top_p);
  defaults.set("minP", profile.defaults.min_p);
  val object = val::object();
  object.set("order", order);
  object.set("defaults", defaults);
  object.set("topKKeepsTies", profile.top_k_ties == Ties::kAllStay);
  object.set("typicalKeepsTies", profile.typical_ties == Ties::kAllStay);
  object.set("typicalMustExceed", profile.typical_boundary == Boundary::kExceeds);
  object.set("countsOutputOnly", profile.counts_output_only);
  object.set("penaltyWindow", profile.penalty_window ? val(*profile.penalty_window) : val::null());
  object.set("largestBias", profile.largest_bias);
  return object;
}

}  // namespace tokenstep::bindings
