#pragma once

#include <array>
#include <cstdint>

// Numbers that the SIMD kernels and their scalar twins must share.
namespace tokenstep::kernels {

// Adding 1.5 * 2^23 rounds a float to a whole number and leaves that number in its low bits.
inline constexpr float kRounder = 0x1.8p23F;
inline constexpr uint32_t kMagnitudeBits = 0x7FFFFFFF;

inline constexpr float kLargestActivation = 32767;
// Keeps an all-zero vector from dividing by zero.
inline constexpr uint32_t kSmallestPeakBits = 0x0D800000;  // 2^-100

// e^x = 2^n * e^r. The bound keeps results, and products with them, clear of slow subnormals.
inline constexpr float kExpBound = 60;
inline constexpr float kLog2E = 0x1.715476p0F;
inline constexpr float kLn2High = 0x1.63p-1F;
inline constexpr float kLn2Low = -0x1.bd0106p-13F;
// e^r = 1 + r + r^2 (a + b r) + r^4 (c + d r): a minimax fit on |r| <= ln(2) / 2, within 1.1e-7.
inline constexpr std::array<float, 4> kExpFit{0.4999923F, 0.16667114F, 0.04189016F, 0.008312521F};
// gelu(x) = x / (1 + e^(x (a + b x^2))), since (1 + tanh(y)) / 2 = 1 / (1 + e^(-2y)).
inline constexpr std::array<float, 2> kGeluFit{-1.5957691F, -0.071354816F};
inline constexpr float kNegligible = 0x1p-50F;
inline constexpr uint32_t kMantissaWidth = 23;
inline constexpr uint32_t kBitsOfOne = 0x3F800000;

}  // namespace tokenstep::kernels
