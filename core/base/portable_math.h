#pragma once

// The standard library's exp, log, sin and cos differ in the last bit between platforms. These use
// only + - * / in a fixed order, which IEEE 754 defines exactly.
namespace tokenstep::portable {

inline constexpr double kLn2 = 0x1.62e42fefa39efp-1;

// For any x but NaN.
double exp(double x);

// For finite x >= 0; log(0) is -infinity.
double log(double x);

struct Turn {
  double cos;
  double sin;
};

// For angles up to a million radians.
Turn turn(double angle);

}  // namespace tokenstep::portable
