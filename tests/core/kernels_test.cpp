#include "kernels/kernels.h"

#include <cmath>
#include <limits>
#include <numbers>
#include <string>

#include "gguf/number_formats.h"
#include "support/helpers.h"

using namespace tokenstep::kernels;

TEST_CASE("SIMD and scalar quantise to the same integers, within half a step") {
  Numbers numbers(1);
  for (const float bound : {0.0F, 1e-38F, 1e-3F, 1.0F, 3e38F}) {
    CAPTURE(bound);
    const auto x = numbers.floats(96, bound);
    std::vector<int16_t> simd(96);
    std::vector<int16_t> scalar(96);
    const float scale = kSimd.quantize(simd, x);
    CHECK(scale == kScalar.quantize(scalar, x));
    CHECK(simd == scalar);
    for (size_t i = 0; i < x.size(); ++i)
      CHECK(std::abs(simd[i] * double{scale} - x[i]) <= 0.51 * scale);
  }
}

TEST_CASE("a NaN activation spoils the scale instead of vanishing") {
  std::vector<float> x(16, 1);
  x[5] = std::numeric_limits<float>::quiet_NaN();
  std::vector<int16_t> integers(16);
  CHECK(std::isnan(kSimd.quantize(integers, x)));
  CHECK(std::isnan(kScalar.quantize(integers, x)));
}

TEST_CASE("SIMD and scalar quantised products have the same bits") {
  Numbers numbers(2);
  for (const size_t columns : {32U, 128U, 384U}) {
    for (size_t vectors = 0; vectors <= 9; ++vectors) {
      std::vector<QuantizedBlock> blocks(3 * columns / kBlockColumns);
      for (QuantizedBlock& block : blocks) {
        for (float& scale : block.scales) scale = numbers.within(0.01F);
        for (int8_t& weight : block.weights) weight = static_cast<int8_t>(numbers.below(256));
      }
      std::vector<int16_t> x(vectors * columns);
      for (int16_t& value : x) value = static_cast<int16_t>(numbers.below(65536));
      const auto scales = numbers.floats(vectors, 1e-3F);
      std::vector<float> simd(vectors * 3 * kTileRows);
      std::vector<float> scalar(simd.size());
      kSimd.multiply_quantized(simd, {blocks, columns}, {x, scales});
      kScalar.multiply_quantized(scalar, {blocks, columns}, {x, scales});
      CHECK(same_bits(simd, scalar));
    }
  }
}

TEST_CASE("the largest integers do not overflow a block's sum") {
  QuantizedBlock block{};
  block.scales.fill(1);
  block.weights.fill(-128);
  const std::vector<int16_t> x(32, -32768);
  const std::vector<float> scale{1};
  std::vector<float> out(kTileRows);
  kSimd.multiply_quantized(out, {{&block, 1}, 32}, {x, scale});
  CHECK(out == std::vector<float>(kTileRows, 32.0F * 128 * 32768));
}

TEST_CASE("SIMD and scalar float products, and so attention, have the same bits") {
  struct Size {
    size_t rows;
    size_t columns;
  };
  struct Row {
    std::string why;
    std::vector<Size> sizes;
  };
  const std::vector<Row> rows{
      {"no product", {}},
      {"one tile", {{16, 1}}},
      {"an even count of tiles", {{64, 7}}},
      {"an odd count of tiles", {{80, 50}}},
      {"a pair, and one left over", {{48, 32}, {48, 32}, {48, 32}}},
      {"more rows, as with keys", {{16, 32}, {32, 32}, {32, 32}, {48, 32}}},
      {"more columns, as with values", {{32, 1}, {32, 2}, {32, 3}, {32, 50}}},
      {"fewer columns", {{32, 50}, {32, 7}}},
  };
  Numbers numbers(3);
  const auto matrix = numbers.floats(size_t{80} * 50, 2);
  const auto x = numbers.floats(54, 2);
  for (const Row& row : rows) {
    CAPTURE(row.why);
    const auto multiply = [&](const Kernels& kernels) {
      std::vector<float> out(size_t{4} * 80, 9);
      std::vector<FloatProduct> products;
      for (const Size size : row.sizes) {
        const size_t i = products.size();
        products.push_back(
            {std::span(out).subspan(80 * i, size.rows), std::span(x).subspan(i, size.columns)});
      }
      kernels.multiply_float(products, {matrix, 50});
      return out;
    };
    CHECK(same_bits(multiply(kSimd), multiply(kScalar)));
  }
}

TEST_CASE("a float product in two parts has the bits of the whole") {
  Numbers numbers(8);
  const auto matrix = numbers.floats(size_t{16} * 50, 2);
  const auto x = numbers.floats(50, 2);
  std::vector<float> whole(16);
  kScalar.multiply_float(std::array{FloatProduct{whole, x}}, {matrix, 50});
  for (const Kernels* kernels : {&kScalar, &kSimd}) {
    // Three, so that both a pair and a single product are tried.
    std::vector<std::vector<float>> outs(3, std::vector<float>(16, 9));
    for (const size_t start : {0U, 25U}) {
      std::vector<FloatProduct> products;
      products.reserve(outs.size());
      for (auto& out : outs) products.push_back({out, std::span(x).subspan(start, 25), start > 0});
      kernels->multiply_float(products, {std::span(matrix).subspan(16 * start), 25});
    }
    for (const auto& out : outs) CHECK(same_bits(out, whole));
  }
}

TEST_CASE("every finite half widens as the file reader decodes it") {
  for (uint32_t half = 0; half <= 0xFFFF; ++half) {
    const std::array bytes{static_cast<uint8_t>(half), static_cast<uint8_t>(half >> 8U)};
    const float expected = tokenstep::gguf::half_at(bytes.data());
    if (!std::isfinite(expected)) continue;
    const float widened = widen(static_cast<uint16_t>(half), HalfType::kF16);
    REQUIRE(std::bit_cast<uint32_t>(widened) == std::bit_cast<uint32_t>(expected));
  }
}

TEST_CASE("products of halves have the bits of their widened floats, in any batch") {
  Numbers numbers(12);
  constexpr size_t kRows = 13 * kTileRows;  // Two for each stream, and one left over.
  constexpr size_t kColumns = 203;
  for (const HalfType type : {HalfType::kF16, HalfType::kBf16}) {
    std::vector<uint16_t> halves(kRows * kColumns);
    std::vector<float> floats(halves.size());
    for (size_t i = 0; i < halves.size(); ++i) {
      // Below 2 in size, with subnormals among them.
      const auto half = static_cast<uint16_t>(numbers.below(65536) & 0xBFFFU);
      halves[half_index(i / kColumns, i % kColumns, kColumns)] = half;
      floats[float_index(i / kColumns, i % kColumns, kColumns)] = widen(half, type);
    }
    for (size_t vectors = 1; vectors <= 10; ++vectors) {
      const auto x = numbers.floats(vectors * (kColumns + 3), 3);
      const Grid<const float> grid{x.data(), vectors, kColumns, kColumns + 3};
      std::vector<float> expected(vectors * kRows);
      for (size_t i = 0; i < vectors; ++i) {
        const FloatProduct product{std::span(expected).subspan(i * kRows, kRows), grid[i]};
        kScalar.multiply_float({&product, 1}, {floats, kColumns});
      }
      for (const Kernels* kernels : {&kScalar, &kSimd}) {
        std::vector<float> out(expected.size(), 9);
        kernels->multiply_halves({out.data(), vectors, kRows, kRows}, {halves, kColumns, type},
                                 grid);
        CHECK(same_bits(out, expected));
      }
    }
  }
}

TEST_CASE("SIMD and scalar elementwise kernels have the same bits") {
  Numbers numbers(4);
  for (const float bound : {0.0F, 0.01F, 5.0F, 200.0F, 1e15F}) {
    CAPTURE(bound);
    auto simd = numbers.floats(256, bound);
    auto scalar = simd;
    const auto up = numbers.floats(256, 3);
    auto simd_gelu = simd;
    auto scalar_gelu = simd;
    kSimd.gelu(simd_gelu);
    kScalar.gelu(scalar_gelu);
    CHECK(same_bits(simd_gelu, scalar_gelu));
    CHECK(kSimd.sum_of_squares(simd) == kScalar.sum_of_squares(scalar));
    const auto sin = numbers.floats(256, 1);
    kSimd.rotate(simd, up, sin);
    kScalar.rotate(scalar, up, sin);
    CHECK(same_bits(simd, scalar));
    kSimd.swiglu(simd, up);
    kScalar.swiglu(scalar, up);
    CHECK(same_bits(simd, scalar));
    simd.back() = scalar.back() = -std::numeric_limits<float>::infinity();
    CHECK(kSimd.exponentiate(simd, 0.25F) == kScalar.exponentiate(scalar, 0.25F));
    CHECK(same_bits(simd, scalar));
  }
}

TEST_CASE("the vector exp is within 4e-7 of the standard library's") {
  auto x = Numbers(5).floats(4096, 50);
  for (float& value : x) value = -std::abs(value);
  x[0] = 0;
  auto powers = x;
  kSimd.exponentiate(powers, 1);
  for (size_t i = 0; i < x.size(); ++i)
    CHECK(std::abs(powers[i] / std::exp(double{x[i]}) - 1) < 4e-7);
}

TEST_CASE("GELU is GPT-2's formula") {
  for (const float bound : {0.01F, 5.0F, 200.0F}) {
    const auto inputs = Numbers(6).floats(1024, bound);
    auto outputs = inputs;
    kSimd.gelu(outputs);
    for (size_t i = 0; i < inputs.size(); ++i) {
      const double x = inputs[i];
      const double inner = std::sqrt(2 / std::numbers::pi) * (x + 0.044715 * x * x * x);
      CHECK(std::abs(outputs[i] - x / 2 * (1 + std::tanh(inner))) <= 3e-7 * std::abs(x));
    }
  }
}

TEST_CASE("the self-check passes sound kernels and catches a faulty one") {
  CHECK(passes_self_check(kSimd));
  Kernels faulty = kSimd;
  faulty.swiglu = [](std::span<float> /*gate*/, std::span<const float> /*up*/) {};
  CHECK_FALSE(passes_self_check(faulty));
  faulty = kSimd;
  faulty.gelu = [](std::span<float> /*x*/) {};
  CHECK_FALSE(passes_self_check(faulty));
}

TEST_CASE("the self-check reaches the kernels of halves and of training") {
  const auto is_caught = [](auto kernel) {
    Kernels faulty = kSimd;
    faulty.*kernel = [](auto... /*all*/) {};
    return !passes_self_check(faulty);
  };
  CHECK(is_caught(&Kernels::multiply_halves));
  CHECK(is_caught(&Kernels::multiply_grids));
  CHECK(is_caught(&Kernels::transpose));
  CHECK(is_caught(&Kernels::combine));
  CHECK(is_caught(&Kernels::apply_gains));
  CHECK(is_caught(&Kernels::to_probabilities));
  CHECK(is_caught(&Kernels::softmax_backward));
  CHECK(is_caught(&Kernels::swiglu_backward));
  CHECK(is_caught(&Kernels::norm_backward));
}

TEST_CASE("grids multiply as in a textbook, transposed or not, and the twins agree") {
  Numbers numbers(11);
  for (const size_t rows : {1U, 2U, 7U}) {
    for (const bool is_transposed : {false, true}) {
      constexpr size_t kDepth = 9;
      constexpr size_t kColumns = 32;
      const std::vector<float> a = numbers.floats(rows * kDepth, 1);
      const std::vector<float> b = numbers.floats(kDepth * (kColumns + 4), 1);
      const std::vector<float> before = numbers.floats(rows * kColumns, 1);
      const Grid<const float> left =
          is_transposed ? Grid<const float>{a.data(), kDepth, rows, rows}.transposed()
                        : Grid<const float>{a.data(), rows, kDepth, kDepth};
      const auto product = [&](const Kernels& kernels) {
        std::vector<float> out = before;
        kernels.multiply_grids({out.data(), rows, kColumns, kColumns}, left,
                               {b.data(), kDepth, kColumns, kColumns + 4}, true);
        return out;
      };
      std::vector<double> expected(before.begin(), before.end());
      for (size_t i = 0; i < expected.size(); ++i) {
        for (size_t k = 0; k < kDepth; ++k) {
          const double factor =
              a[is_transposed ? k * rows + i / kColumns : i / kColumns * kDepth + k];
          expected[i] += factor * b[k * (kColumns + 4) + i % kColumns];
        }
      }
      check_near(product(kSimd), expected, 1e-5);
      CHECK(same_bits(product(kSimd), product(kScalar)));
    }
  }
}
