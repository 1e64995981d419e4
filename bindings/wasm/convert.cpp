#include "convert.h"

#include <algorithm>
#include <array>
#include <unordered_map>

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

template <typename Number>
val copy_of(std::span<const Number> numbers) {
  const val view(emscripten::typed_memory_view(numbers.size(), numbers.data()));
  // Quicker than slice(), which looks the constructor up on every call.
  static const val array_type = view["constructor"];
  return array_type.new_(view);
}

// A new array's memory costs nothing until it is written, so this leaves out the pages of zeros.
val probabilities_of(const Snapshot& snapshot) {
  constexpr size_t kPage = 512;
  const std::span<const double> all = snapshot.probabilities;
  if (all.size() < 8 * kPage || snapshot.kept_count > all.size() / 64) return copy_of(all);
  val array = val::global("Float64Array").new_(all.size());
  for (size_t start = 0; start < all.size(); start += kPage) {
    const auto page = all.subspan(start, std::min(kPage, all.size() - start));
    if (std::ranges::any_of(page, [](double each) { return each != 0; }))
      array.call<void>("set", emscripten::typed_memory_view(page.size(), page.data()), start);
  }
  return array;
}

void set_snapshot(val& object, const Snapshot& snapshot, const val& probabilities) {
  object.set("probabilities"_key, probabilities);
  object.set("keptCount"_key, snapshot.kept_count);
  object.set("entropy"_key, snapshot.entropy_bits);
}

val from_message(const Message& message);

struct FromValue {
  val operator()(const std::string& text) const { return val(text); }
  val operator()(double number) const { return val(number); }
  val operator()(const std::shared_ptr<const Message>& inner) const { return from_message(*inner); }
};

// All but the text, which an Error calls its `message`.
val with_data(val object, const Message& message) {
  val values = val::object();
  for (const MessageValue& each : message.values)
    values.set(constant(each.slot), std::visit(FromValue{}, each.data));
  object.set("code", constant(message.code));
  object.set("values", values);
  object.set("field", message.field.empty() ? val::undefined() : val(message.field));
  return object;
}

val from_message(const Message& message) {
  val object = with_data(val::object(), message);
  object.set("text", message.text);
  return object;
}

uint32_t utf16_length(const std::string& utf8) {
  uint32_t units = 0;
  for (const char each : utf8) {
    const auto byte = static_cast<uint8_t>(each);
    units += (byte < 0x80 || byte >= 0xC0 ? 1U : 0U) + (byte >= 0xF0 ? 1U : 0U);
  }
  return units;
}

struct FromFact {
  val operator()(std::monostate /*none*/) const { return val::null(); }
  val operator()(bool truth) const { return val(truth); }
  val operator()(double number) const { return val(number); }
  val operator()(std::string_view text) const { return constant(text); }
  val operator()(const std::vector<double>& by_id) const { return typed_array(by_id); }
  val operator()(std::span<const std::string_view> texts) const {
    return array_of(texts, constant);
  }
};

}  // namespace

val typed_array(std::span<const double> numbers) { return copy_of(numbers); }
val typed_array(std::span<const float> numbers) { return copy_of(numbers); }
val typed_array(std::span<const uint32_t> numbers) { return copy_of(numbers); }
val typed_array(std::span<const uint8_t> numbers) { return copy_of(numbers); }

val bytes_of(const std::string& text) {
  return typed_array(std::span(reinterpret_cast<const uint8_t*>(text.data()), text.size()));
}

val from_texts(const Names& texts) {
  std::string all;
  std::vector<uint32_t> ends;
  uint32_t units = 0;
  for (const std::string& text : texts) {
    all += text;
    ends.push_back(units += utf16_length(text));
  }
  val object = val::object();
  object.set("bytes", bytes_of(all));
  object.set("ends", typed_array(ends));
  return object;
}

const val& constant(std::string_view text) {
  static std::unordered_map<std::string_view, val> made;
  const auto found = made.find(text);
  return (found == made.end() ? made.emplace(text, std::string(text)).first : found)->second;
}

val with_facts(val object, const Facts& facts) {
  for (const auto& [name, value] : facts) object.set(constant(name), std::visit(FromFact{}, value));
  return object;
}

// Embind's own copy of a string is as quick as TextEncoder's at 5,000 characters, and quicker
// below.
Prompt to_prompt(const val& prompt) {
  if (prompt.isString()) return prompt.as<std::u16string>();
  return to_vector<Token>(prompt);
}

Given to_given(const val& value) {
  if (value.isNumber()) return {.type = Given::Type::kNumber, .number = value.as<double>()};
  if (value.isString()) return {.type = Given::Type::kText, .text = value.as<std::u16string>()};
  Given given{.type = static_cast<Given::Type>(value["type"_key].as<int>()),
              .cut_from = value["cutFrom"_key].as<double>()};
  const val content = value["content"_key];
  if (given.type != Given::Type::kList && given.type != Given::Type::kTable) {
    given.text = content.as<std::u16string>();
    return given;
  }
  given.items.resize(content["length"_key].as<size_t>());
  for (size_t i = 0; i < given.items.size(); ++i) given.items[i] = to_given(content[i]);
  return given;
}

val from_error(const Message& message) {
  return with_data(val::global("Error").new_(message.text), message);
}

void set_notices(val& object, const Notices& notices) {
  object.set("notices", array_of(notices, [](const Message& each) { return each.text; }));
  object.set("messages", array_of(notices, from_message));
}

val from_plan(const Plan& plan) {
  val object = val::object();
  object.set("lookback", plan.lookback());
  object.set("order", array_of(Engine::usual_order(plan), constant));
  object.set("fullOrder", array_of(plan.order, constant));
  return object;
}

val from_draw(const Draw& draw, val object) {
  object.set("id"_key, draw.id);
  object.set("low"_key, draw.low);
  object.set("high"_key, draw.high);
  object.set("margin"_key, draw.margin);
  return object;
}

val from_trace(const Trace& trace, val step) {
  // The last stage and the step share one array, which spares a copy of the vocabulary.
  const val final_probabilities = probabilities_of(trace.last());
  set_snapshot(step, trace.last(), final_probabilities);
  step = from_draw(trace.draw, std::move(step));
  step.set("u"_key, trace.u);
  step.set("position"_key, static_cast<double>(trace.position));
  step.set("logits"_key, typed_array(trace.logits));
  step.set("modelProbabilities"_key, typed_array(trace.model.probabilities));
  step.set("modelEntropy"_key, trace.model.entropy_bits);
  step.set("modelCount"_key, trace.model.kept_count);
  step.set("order"_key, typed_array(trace.order));
  step.set("removedBy"_key, typed_array(trace.removed_by));
  step.set("cumulative"_key, typed_array(trace.cumulative));
  step.set("cutBy"_key, trace.cut_by == nullptr ? val::null() : constant(trace.cut_by->name));
  step.set("stagesBeforeTopP"_key, trace.stages_before_top_p);
  if (!trace.notices.empty()) set_notices(step, trace.notices);
  val stages = val::array();
  for (size_t i = 0; i < trace.stages.size(); ++i) {
    const auto& [stage, value, used, after] = trace.stages[i];
    const bool is_last = i + 1 == trace.stages.size();
    val object = val::object();
    set_snapshot(object, after, is_last ? final_probabilities : probabilities_of(after));
    object.set("name"_key, constant(stage->name));
    object.set("value"_key, value);
    object.set("used"_key, with_facts(val::object(), used));
    stages.set(i, object);
  }
  step.set("stages"_key, stages);
  return step;
}

val summary_of(const Trace& trace, Token id) {
  val object = from_draw(trace.draw, val::object());
  object.set("u"_key, trace.u);
  object.set("position"_key, static_cast<double>(trace.position));
  object.set("keptCount"_key, trace.last().kept_count);
  object.set("entropy"_key, trace.last().entropy_bits);
  object.set("probability"_key, trace.last().probabilities.at(id));
  object.set("modelProbability"_key, trace.model.probabilities.at(id));
  for (const StageTrace& each : trace.stages) {
    const auto fact = std::ranges::find(each.used, "thrownAway", &Fact::name);
    if (each.stage->name == "pattern" && fact != each.used.end()) with_facts(object, {*fact});
  }
  return object;
}

val from_encoding(const Encoding& encoding) {
  val object = val::object();
  object.set("ids", typed_array(encoding.tokens));
  object.set("offsets", typed_array(encoding.all_offsets()));
  object.set("absorbs", encoding.absorbs ? val(*encoding.absorbs) : val::null());
  set_notices(object, encoding.notices);
  return object;
}

}  // namespace tokenstep::bindings
