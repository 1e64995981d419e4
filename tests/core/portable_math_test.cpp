#include "base/portable_math.h"

#include <cmath>
#include <limits>

#include "support/helpers.h"

namespace portable = tokenstep::portable;

TEST_CASE("exp and log agree with the standard library to two units in the last place") {
  constexpr double kTwoUnits = 2 * std::numeric_limits<double>::epsilon();
  for (int i = -7000; i <= 7000; ++i) {
    const double x = i * 0.1003;
    const double power = std::exp(x);
    REQUIRE(std::abs(portable::exp(x) - power) <= kTwoUnits * power);
    REQUIRE(std::abs(portable::log(power) - std::log(power)) <= kTwoUnits * std::abs(x));
  }
}

TEST_CASE("exp and log at their edges") {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  CHECK(portable::exp(0) == 1);
  CHECK(portable::exp(-kInfinity) == 0);
  CHECK(portable::exp(-745) == std::numeric_limits<double>::denorm_min());
  CHECK(portable::exp(1000) == kInfinity);
  CHECK(portable::log(1) == 0);
  CHECK(portable::log(0) == -kInfinity);
  CHECK(portable::log(5e-324) == doctest::Approx(-744.4400719213812).epsilon(1e-15));
}

TEST_CASE("turn agrees with the standard library's cos and sin") {
  for (int i = 0; i <= 10000; ++i) {
    const double angle = i * 0.2047;
    REQUIRE(std::abs(portable::turn(angle).cos - std::cos(angle)) < 1e-15);
    REQUIRE(std::abs(portable::turn(angle).sin - std::sin(angle)) < 1e-15);
  }
}
