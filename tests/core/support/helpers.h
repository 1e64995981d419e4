#pragma once

#include <doctest.h>

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "base/error.h"
#include "numbers.h"

template <typename A, typename B>
bool same_bits(const A& a, const B& b) {
  return std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
}

template <typename Action>
void check_refused(const Action& action, const std::string& reason) {
  CHECK_THROWS_WITH_AS(action(), doctest::Contains(reason.c_str()), tokenstep::InputError);
}
