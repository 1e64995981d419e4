#pragma once

#include "kernels/kernels.h"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#else
// Native builds run these same kernels through SIMDe, which maps them to SSE or NEON.
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/wasm/simd128.h>
#if defined(__aarch64__) && !defined(SIMDE_ARM_NEON_A64V8_NATIVE)
#error "SIMDe would fall back on plain loops in place of NEON."
#endif
#endif

// What the files of SIMD kernels share.
namespace tokenstep::kernels::simd {

inline constexpr size_t kGroups = kTileRows / kLanes;  // A group is the four rows in one register.

// std::array would drop the vector type's attributes.
template <size_t kCount>
using Registers = v128_t[kCount];  // NOLINT(modernize-avoid-c-arrays)

inline v128_t splat(float value) { return wasm_f32x4_splat(value); }
inline v128_t splat_bits(uint32_t bits) { return wasm_i32x4_splat(static_cast<int32_t>(bits)); }

inline v128_t load(std::span<const float> x, size_t i) { return wasm_v128_load(&x[i]); }
inline v128_t times(v128_t a, v128_t b) { return wasm_f32x4_mul(a, b); }

// Rounds twice, as the scalar twin does. A fused multiply-add would round once.
inline v128_t multiply_add(v128_t a, v128_t b, v128_t c) {
  return wasm_f32x4_add(wasm_f32x4_mul(a, b), c);
}

// V8 rebuilds a vector constant with three instructions at each use, even inside a loop. A value
// that it has had to load stays in a register or costs one load, so this hides the constant.
inline v128_t loaded_splat(float value) {
  const volatile float hidden = value;
  return splat(hidden);
}

// From simd_products.cpp.
void multiply_quantized(std::span<float> out, QuantizedTiles matrix, QuantizedVectors x);
void multiply_halves(Grid<float> out, HalfTiles matrix, Grid<const float> x);
void multiply_float(std::span<const FloatProduct> products, FloatTiles matrix);
void multiply_grids(Grid<float> out, Grid<const float> left, Grid<const float> right,
                    bool continues);

}  // namespace tokenstep::kernels::simd
