#pragma once

#include <emscripten/val.h>

#include <span>
#include <string>
#include <vector>

#include "engine.h"

// Between JavaScript values and the core's types. web/engine has already checked the JavaScript
// types and sizes of what comes in, but for a Given; the core checks the values.
namespace tokenstep::bindings {

using emscripten::val;

Prompt to_prompt(const val& prompt);
// From what web/engine/given.ts makes.
Given to_given(const val& value);

template <typename Number>
std::vector<Number> to_vector(const val& numbers) {
  return emscripten::convertJSArrayToNumberVector<Number>(numbers);
}

template <typename Items, typename Convert>
val array_of(const Items& items, const Convert& convert) {
  val array = val::array();
  for (const auto& item : items) array.call<void>("push", convert(item));
  return array;
}

// A copy: a view would dangle once the vector is freed or the memory grows. One buffer behind all
// of a result's arrays would save a microsecond each, but `.buffer` would not be an array's own.
val typed_array(std::span<const double> numbers);
val typed_array(std::span<const float> numbers);
val typed_array(std::span<const uint32_t> numbers);
val typed_array(std::span<const uint8_t> numbers);

// Text goes as bytes, since some string decoders would drop a leading U+FEFF.
val bytes_of(const std::string& text);
// Their bytes one after another, and where each ends once that is decoded.
val from_texts(const Names& texts);

// For text that lasts as long as the program, which JavaScript then decodes only once.
const val& constant(std::string_view text);

template <typename Number>
Fact number(std::string_view name, Number value) {
  return {name, static_cast<double>(value)};
}

template <typename Number>
Fact number(std::string_view name, std::optional<Number> value) {
  return value ? number(name, *value) : Fact{name};
}

// Sets a property for each fact.
val with_facts(val object, const Facts& facts);
inline val object_of(const Facts& facts) { return with_facts(val::object(), facts); }

val from_error(const Message& message);
// Fills in `notices` and `messages`.
void set_notices(val& object, const Notices& notices);
val from_plan(const Plan& plan);
// Fills in `object`, and returns it.
val from_draw(const Draw& draw, val object);
// Fills in `step`, which already has its empty notices, and returns it.
val from_trace(const Trace& trace, val step);
// Its single numbers, and the chances of one token.
val summary_of(const Trace& trace, Token id);
val from_encoding(const Encoding& encoding);
val from_generation(const Generation& generation);
val from_ending(const std::optional<Ending>& ending);
val from_slice(const std::optional<BeamSearch>& search);
val from_slice(const RunsSoFar& progress);
val from_slice(const Speculation& speculation);
val from_catalogue(const Catalogue& catalogue);

}  // namespace tokenstep::bindings
