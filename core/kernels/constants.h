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
inline constexpr std::array<float, 7> kExpSeries{1.0F / 720, 1.0F / 120, 1.0F / 24, 1.0F / 6,
                                                 1.0F / 2,   1.0F,       1.0F};
inline constexpr uint32_t kMantissaWidth = 23;
inline constexpr uint32_t kBitsOfOne = 0x3F800000;

}  // namespace tokenstep::kernels
