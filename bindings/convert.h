#pragma once

#include <emscripten/val.h>

#include <span>
#include <string>
#include <vector>

#include "decoding/beam_search.h"
#include "model/tokenizer.h"
#include "sampling/sample.h"

// Between JavaScript values and the core's types. web/engine has already checked the JavaScript
// types and sizes of what comes in; the core checks the values.
namespace tokenstep::bindings {

using emscripten::val;

Settings to_settings(const std::string& mode, const val& params);

template <typename Number>
std::vector<Number> to_vector(const val& numbers) {
  return emscripten::convertJSArrayToNumberVector<Number>(numbers);
}

// A copy: a view would dangle once the vector is freed or the memory grows.
val typed_array(std::span<const double> numbers);
val typed_array(std::span<const float> numbers);
val typed_array(std::span<const uint32_t> numbers);
val typed_array(std::span<const uint8_t> numbers);

val from_sample(const Sample& sample);
val from_beam_search(const BeamSearch& search, const Tokenizer& tokenizer);
val from_profile(const Profile& profile);

}  // namespace tokenstep::bindings
