// The speed limits: multiply-accumulate, and nothing else.

#include <emscripten.h>
#include <wasm_simd128.h>

#include <array>
#include <cstddef>
#include <cstdint>

namespace {
// Room for the largest model that is measured. Pages that are never touched cost nothing.
alignas(16) std::array<int8_t, size_t{160} << 20U> weights;
}  // namespace

// The benchmark fills these in, so that the compiler cannot know them.
extern "C" EMSCRIPTEN_KEEPALIVE int8_t* weights_address() { return weights.data(); }

// Reads a `piece` of each of so many `streams` in turn, since the processor fetches ahead in each.
// A piece is a multiple of 128 weights.
extern "C" EMSCRIPTEN_KEEPALIVE int32_t multiply_accumulate(size_t count, size_t streams,
                                                            size_t piece, int32_t activations) {
  const v128_t pair = wasm_i32x4_splat(activations);
  const size_t length = count / streams / piece * piece;
  v128_t sums[4]{};  // NOLINT(modernize-avoid-c-arrays)
  for (size_t done = 0; done < length; done += piece) {
    for (size_t stream = 0; stream < streams; ++stream) {
      const int8_t* next = &weights[stream * length + done];
      for (const int8_t* const end = next + piece; next < end; next += 128) {
        for (size_t i = 0; i < 16; ++i) {
          const v128_t products = wasm_i32x4_dot_i16x8(wasm_i16x8_load8x8(next + 8 * i), pair);
          sums[i % 4] = wasm_i32x4_add(sums[i % 4], products);
        }
      }
    }
  }
  const v128_t sum =
      wasm_i32x4_add(wasm_i32x4_add(sums[0], sums[1]), wasm_i32x4_add(sums[2], sums[3]));
  return wasm_i32x4_extract_lane(sum, 0) + wasm_i32x4_extract_lane(sum, 1) +
         wasm_i32x4_extract_lane(sum, 2) + wasm_i32x4_extract_lane(sum, 3);
}

// Training's limit. For each `count` it makes 48 products of floats and 48 sums, all in registers.
extern "C" EMSCRIPTEN_KEEPALIVE float multiply_add_floats(size_t count, float factor, float term) {
  const v128_t factors = wasm_f32x4_splat(factor);
  const v128_t terms = wasm_f32x4_splat(term);
  v128_t chains[12];  // NOLINT(modernize-avoid-c-arrays)
  for (size_t i = 0; i < 12; ++i) chains[i] = wasm_f32x4_splat(static_cast<float>(i));
  for (; count > 0; --count) {
    for (v128_t& chain : chains) chain = wasm_f32x4_add(wasm_f32x4_mul(chain, factors), terms);
  }
  float total = 0;
  for (const v128_t chain : chains) {
    total += wasm_f32x4_extract_lane(chain, 0) + wasm_f32x4_extract_lane(chain, 1) +
             wasm_f32x4_extract_lane(chain, 2) + wasm_f32x4_extract_lane(chain, 3);
  }
  return total;
}
