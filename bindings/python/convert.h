#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <memory>
#include <span>
#include <vector>

#include "engine.h"

// Between Python's values and the core's types. The package has already checked the Python types
// and sizes of what comes in, but for a Given; the core checks the values.
namespace tokenstep::bindings {

namespace nb = nanobind;

template <typename Number>
using Array = nb::ndarray<const Number, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

template <typename Number>
std::span<const Number> to_span(const Array<Number>& numbers) {
  return {numbers.data(), numbers.size()};
}

template <typename Number>
std::vector<Number> to_vector(const Array<Number>& numbers) {
  return {numbers.data(), numbers.data() + numbers.size()};
}

// From the bytes of UTF-16, which may hold half of a pair, as a browser's text may.
std::u16string to_text(const nb::bytes& units);
Prompt to_prompt(nb::handle prompt);
// From what _given.py makes.
Given to_given(nb::handle value);

// The array owns the numbers.
template <typename Number>
nb::object array_of(std::vector<Number> numbers) {
  using Numbers = std::vector<Number>;
  auto held = std::make_unique<Numbers>(std::move(numbers));
  const nb::capsule owner(held.get(),
                          [](void* all) noexcept { delete static_cast<Numbers*>(all); });
  Numbers* const owned = held.release();
  return nb::cast(nb::ndarray<nb::numpy, Number>(owned->data(), {owned->size()}, owner));
}

template <typename Items, typename Convert>
nb::list list_of(const Items& items, const Convert& convert) {
  nb::list list;
  for (const auto& item : items) list.append(convert(item));
  return list;
}

// Part of a character becomes U+FFFD, as in a browser.
nb::str text_of(std::string_view utf8);

// The ValueError of _messages.py.
nb::object from_error(const Message& message);

// As `notices` in English, and `messages` as data.
void set_notices(nb::dict& fields, const Notices& notices);

// Each has the fields of a class in results.py.
nb::dict from_plan(const Plan& plan);
nb::dict from_draw(const Draw& draw);
nb::dict from_trace(Trace trace);
nb::dict from_encoding(const Encoding& encoding);
nb::dict from_generation(const Generation& generation);
nb::dict from_beam_search(const BeamSearch& search);
nb::dict from_speculation(const Speculation& speculation);

// Adds what counts a text, and what trains on one.
void define_own_text(nb::module_& module);

}  // namespace tokenstep::bindings
