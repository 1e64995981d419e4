#include "gguf/number_formats.h"

#include <array>

namespace tokenstep::gguf {
namespace {

using Kind = NumberFormat::Kind;

constexpr size_t kSmallBlock = 32;
constexpr size_t kLargeBlock = 256;

uint32_t bits_of(uint8_t byte, size_t first, size_t count) {
  return uint32_t{byte} >> first & ((1U << count) - 1);
}

void decode_f32(float* out, const uint8_t* block) { std::memcpy(out, block, sizeof(float)); }
void decode_f16(float* out, const uint8_t* block) { *out = half_at(block); }
void decode_bf16(float* out, const uint8_t* block) {
  *out = std::bit_cast<float>(uint32_t{block[0]} << 16U | uint32_t{block[1]} << 24U);
}

void decode_q8_0(float* out, const uint8_t* block) {
  const float scale = half_at(block);
  for (size_t i = 0; i < kSmallBlock; ++i)
    out[i] = scale * static_cast<float>(static_cast<int8_t>(block[2 + i]));
}

// A scale; perhaps an offset; perhaps 32 fifth bits; then 16 bytes, whose low halves come first.
void decode_small(float* out, const uint8_t* block, size_t bits, bool has_offset) {
  const float scale = half_at(block);
  const float offset = has_offset ? half_at(block + 2) : 0;
  const float middle = has_offset ? 0 : static_cast<float>(1U << (bits - 1));
  const uint8_t* const fifths = block + (has_offset ? 4 : 2);
  const uint8_t* const halves = fifths + (bits == 5 ? 4 : 0);
  for (size_t i = 0; i < kSmallBlock; ++i) {
    const uint32_t fifth = bits_of(fifths[i / 8], i % 8, bits - 4);
    const uint32_t level = bits_of(halves[i % 16], i / 16 * 4, 4) | fifth << 4U;
    out[i] = scale * (static_cast<float>(level) - middle) + offset;
  }
}

// A scale for the scales and one for the offsets; eight 6-bit pairs of those in 12 bytes; perhaps
// 32 bytes of fifth bits; then 32 bytes for each two groups of 32 weights.
void decode_large(float* out, const uint8_t* block, size_t bits) {
  const uint8_t* const fifths = block + 16;
  const uint8_t* const halves = fifths + (bits == 5 ? 32 : 0);
  for (size_t group = 0; group < kLargeBlock / kSmallBlock; ++group) {
    const auto factor = [&](size_t which) {
      const uint8_t shared = block[4 + 4 * which + group % 4];
      const uint32_t level =
          group < 4 ? bits_of(shared, 0, 6)
                    : bits_of(block[8 + group], 4 * which, 4) | bits_of(shared, 6, 2) << 4U;
      return half_at(block + 2 * which) * static_cast<float>(level);
    };
    const float scale = factor(0);
    const float offset = factor(1);
    for (size_t i = 0; i < kSmallBlock; ++i) {
      const uint32_t fifth = bits_of(fifths[i], group, bits - 4);
      const uint32_t level = bits_of(halves[group / 2 * 32 + i], group % 2 * 4, 4) | fifth << 4U;
      *out++ = scale * static_cast<float>(level) - offset;
    }
  }
}

// 128 bytes of low halves, 64 of high pairs of bits, a signed scale for each 16 weights, and a
// scale for those.
void decode_q6_k(float* out, const uint8_t* block) {
  const float outer = half_at(block + 208);
  for (size_t i = 0; i < kLargeBlock; ++i) {
    const size_t side = i / 128;
    const uint32_t low = bits_of(block[side * 64 + i % 64], i / 64 % 2 * 4, 4);
    const uint32_t high = bits_of(block[128 + side * 32 + i % 32], i / 32 % 4 * 2, 2);
    const float scale = outer * static_cast<float>(static_cast<int8_t>(block[192 + i / 16]));
    out[i] = scale * (static_cast<float>(low | high << 4U) - 32);
  }
}

template <auto kDecode, auto... kTraits>
void with(float* out, const uint8_t* block) {
  kDecode(out, block, kTraits...);
}

constexpr std::array<NumberFormat, 11> kFormats{{
    {0, "F32", 32, Kind::kFloats, 1, 4, decode_f32},
    {1, "F16", 16, Kind::kFloats, 1, 2, decode_f16},
    {30, "BF16", 16, Kind::kFloats, 1, 2, decode_bf16},
    {8, "Q8_0", 8, Kind::kScaledBytes, kSmallBlock, 34, decode_q8_0},
    {2, "Q4_0", 4, Kind::kScaledIntegers, kSmallBlock, 18, with<decode_small, 4U, false>},
    {3, "Q4_1", 4, Kind::kGrouped, kSmallBlock, 20, with<decode_small, 4U, true>},
    {6, "Q5_0", 5, Kind::kScaledIntegers, kSmallBlock, 22, with<decode_small, 5U, false>},
    {7, "Q5_1", 5, Kind::kGrouped, kSmallBlock, 24, with<decode_small, 5U, true>},
    {12, "Q4_K", 4, Kind::kGrouped, kLargeBlock, 144, with<decode_large, 4U>},
    {13, "Q5_K", 5, Kind::kGrouped, kLargeBlock, 176, with<decode_large, 5U>},
    {14, "Q6_K", 6, Kind::kGrouped, kLargeBlock, 210, decode_q6_k},
}};

// By type. It leaves out those above, and those that ggml has retired.
constexpr auto kOtherNames = std::to_array<const char*>({
    "",        "",      "",       "",      "",      "",       "",     "",        "",
    "Q8_1",    "Q2_K",  "Q3_K",   "",      "",      "",       "Q8_K", "IQ2_XXS", "IQ2_XS",
    "IQ3_XXS", "IQ1_S", "IQ4_NL", "IQ3_S", "IQ2_S", "IQ4_XS", "I8",   "I16",     "I32",
    "I64",     "F64",   "IQ1_M",  "",      "",      "",       "",     "TQ1_0",   "TQ2_0",
    "",        "",      "",       "MXFP4", "NVFP4", "Q1_0",
});

}  // namespace

void NumberFormat::decode(std::span<float> out, Bytes blocks) const {
  for (size_t i = 0; i < out.size() / weights; ++i)
    decode_block(&out[i * weights], &blocks[i * bytes]);
}

const NumberFormat* find_format(uint32_t type) {
  for (const NumberFormat& format : kFormats) {
    if (format.type == type) return &format;
  }
  return nullptr;
}

const NumberFormat* find_format(std::string_view name) {
  for (const NumberFormat& format : kFormats) {
    if (format.name == name) return &format;
  }
  return nullptr;
}

MessageValue name_of_type(uint32_t type) {
  const std::string name = type < kOtherNames.size() ? kOtherNames[type] : "";
  return name.empty() ? MessageValue(Message("unnamedTensorType", type)) : name;
}

std::string known_formats() {
  std::string names;
  for (const NumberFormat& format : kFormats)
    names += (names.empty() ? "" : ", ") + std::string(format.name);
  return names;
}

}  // namespace tokenstep::gguf
