#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

// The standard library's exp, log, sin and cos differ in the last bit between platforms. These use
// only + - * / in a fixed order, which IEEE 754 defines exactly.
namespace tokenstep::portable {

inline constexpr double kLn2 = 0x1.62e42fefa39efp-1;

// For any x but NaN.
double exp(double x);

// The same, to be made once before a loop.
class Exp {
 public:
  static constexpr int kStepBits = 7;
  static constexpr int kSteps = 1 << kStepBits;

  Exp();

  // e^x = 2^(n / 128) * e^r, with |r| <= ln(2) / 256.
  [[gnu::always_inline]] double operator()(double x) const {
    // Adding 1.5 * 2^52 rounds to a whole number, and leaves that number in the low bits.
    const double rounded = x * steps_per_unit_ + rounder_;
    const double n = rounded - rounder_;
    const double r = (x - n * step_high_) - n * step_low_;
    const double square = r * r;
    const double growth =
        r + square * ((terms_[0] + r * terms_[1]) + square * (terms_[2] + r * terms_[3]));
    const auto steps = static_cast<int32_t>(std::bit_cast<uint64_t>(rounded));
    const double root = roots_[static_cast<unsigned>(steps) % kSteps];
    const double mantissa = root + root * growth;
    const int exponent = steps >> kStepBits;
    if (std::abs(x) < safe_) return mantissa * power_of_two(exponent);
    if (x < -746) return 0;
    if (x > 710) return std::numeric_limits<double>::infinity();
    // The power of two alone would lie outside the normal range.
    return mantissa * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2);
  }

 private:
  static double power_of_two(int exponent) {
    return std::bit_cast<double>(static_cast<uint64_t>(exponent + 1023) << 52U);
  }

  const double* roots_;
  double steps_per_unit_, rounder_, step_high_, step_low_, safe_;
  std::array<double, 4> terms_{};  // 1 / 2! to 1 / 5!
};

// For finite x >= 0; log(0) is -infinity.
double log(double x);

struct Turn {
  double cos;
  double sin;
};

// For angles up to a million radians.
Turn turn(double angle);

}  // namespace tokenstep::portable
