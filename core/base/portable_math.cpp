#include "base/portable_math.h"

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

namespace tokenstep::portable {
namespace {

// Each constant is split so that a small whole number times its high part is exact.
constexpr double kLn2High = 0x1.62e42feep-1;
constexpr double kLn2Low = 0x1.a39ef35793c76p-33;
constexpr double kHalfPiHigh = 0x1.921fb544p+0;
constexpr double kHalfPiLow = 0x1.0b4611a626331p-34;

constexpr auto kInverseFactorials = [] {
  std::array<double, 20> inverses{};
  double factorial = 1;
  for (size_t n = 0; n < inverses.size(); ++n) {
    inverses[n] = 1 / factorial;
    factorial *= static_cast<double>(n + 1);
  }
  return inverses;
}();

constexpr int kSteps = Exp::kSteps;

// 2^(i / 128), from the Taylor series.
constexpr auto kRootsOfTwo = [] {
  std::array<double, kSteps> roots{};
  for (size_t i = 0; i < roots.size(); ++i) {
    const double x = static_cast<double>(i) * (kLn2 / kSteps);
    for (size_t n = kInverseFactorials.size(); n-- > 0;)
      roots[i] = roots[i] * x + kInverseFactorials[n];
  }
  return roots;
}();

// V8 rebuilds a constant with two instructions at each use. One that it has had to load is kept.
double loaded(double constant) {
  const volatile double hidden = constant;
  return hidden;
}

// The sum of x^i / (first + 2i)! over `terms` terms: every other term of a Taylor series.
double alternate_terms(double x, size_t first, size_t terms) {
  double sum = kInverseFactorials[first + 2 * (terms - 1)];
  for (size_t i = terms - 1; i-- > 0;) sum = sum * x + kInverseFactorials[first + 2 * i];
  return sum;
}

}  // namespace

Exp::Exp()
    : roots_(kRootsOfTwo.data()),
      steps_per_unit_(loaded(kSteps * std::numbers::log2e)),
      rounder_(loaded(0x1.8p52)),
      step_high_(loaded(kLn2High / kSteps)),
      step_low_(loaded(kLn2Low / kSteps)),
      safe_(loaded(690)) {
  for (size_t i = 0; i < terms_.size(); ++i) terms_[i] = loaded(kInverseFactorials[i + 2]);
}

double exp(double x) { return Exp()(x); }

// ln(2^n * m) = n ln(2) + 2 atanh(s), with s = (m - 1) / (m + 1) and m near 1.
double log(double x) {
  if (x == 0) return -std::numeric_limits<double>::infinity();
  int n = 0;
  double m = std::frexp(x, &n);
  if (m < std::numbers::sqrt2 / 2) {
    m *= 2;
    --n;
  }
  const double f = m - 1;
  const double s = f / (m + 1);
  double series = 0;
  for (int odd = 23; odd >= 3; odd -= 2) series = (series + 2.0 / odd) * (s * s);
  // 2s = f - s f, which keeps the largest term exact.
  return n * kLn2High + (f - (s * (f - series) - n * kLn2Low));
}

Turn turn(double angle) {
  const double quarters = std::floor(angle * (2 / std::numbers::pi) + 0.5);
  const double r = (angle - quarters * kHalfPiHigh) - quarters * kHalfPiLow;
  const double cos = alternate_terms(-r * r, 0, 10);
  const double sin = r * alternate_terms(-r * r, 1, 10);
  const std::array<Turn, 4> by_quarter{{{cos, sin}, {-sin, cos}, {-cos, -sin}, {sin, -cos}}};
  return by_quarter[static_cast<uint64_t>(static_cast<int64_t>(quarters)) % 4];
}

}  // namespace tokenstep::portable
