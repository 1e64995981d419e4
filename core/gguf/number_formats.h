#pragma once

#include <string>

#include "gguf/byte_reader.h"

// The ways in which GGUF stores weights: each is a block of so many weights in so many bytes.
namespace tokenstep::gguf {

struct NumberFormat {
  enum class Kind : uint8_t {
    kFloats,
    kScaledBytes,     // Q8_0: a 16-bit float scale, then 32 signed bytes.
    kScaledIntegers,  // The same with fewer bits, so Q8_0 holds it exactly.
    kGrouped,         // With offsets or finer scales, which Q8_0 can only come close to.
  };

  uint32_t type;
  std::string_view name;
  size_t bits;  // Of a weight, without its share of the scales.
  Kind kind;
  size_t weights;
  size_t bytes;
  void (*decode_block)(float* out, const uint8_t* block);

  // `blocks` holds out.size() weights.
  void decode(std::span<float> out, Bytes blocks) const;
};

// Null for a type that cannot be read.
const NumberFormat* find_format(uint32_t type);
const NumberFormat* find_format(std::string_view name);
MessageValue name_of_type(uint32_t type);
std::string known_formats();

inline float half_at(const uint8_t* bytes) {
  const uint32_t half = bytes[0] | uint32_t{bytes[1]} << 8U;
  const uint32_t exponent = half >> 10U & 0x1FU;
  const uint32_t mantissa = half & 0x3FFU;
  const uint32_t wide_exponent = exponent == 0x1F ? 0xFF : exponent + 112;
  const float magnitude = exponent == 0
                              ? static_cast<float>(mantissa) * 0x1p-24F
                              : std::bit_cast<float>(wide_exponent << 23U | mantissa << 13U);
  return (half & 0x8000U) != 0 ? -magnitude : magnitude;
}

}  // namespace tokenstep::gguf
