#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace tokenstep {

enum class Positions : uint8_t {
  kRotaryPairs,   // Neighbours within a head turn together.
  kRotaryHalves,  // Each number of a head's first half turns with its twin in the second.
  kLearned,
};

// All that sets one architecture apart from another.
struct Layout {
  std::string_view architecture;  // As a file names it.
  std::string_view title;
  Positions positions;
  bool centres_norms;  // LayerNorm in place of RMSNorm.
  bool has_biases;
  bool has_gate;         // SwiGLU in place of GELU.
  bool norms_heads;      // Each query and key has a norm of its own, and heads may have any size.
  bool fuses_attention;  // Queries, keys and values come from one tensor.
};

struct Rope {
  double base;
  double stretch;  // Linear scaling: divides each position.
  double gain;     // Multiplies the turned queries and keys.
};

struct Shape {
  Layout layout;
  size_t width;
  size_t hidden;  // The feed-forward width.
  size_t layers;
  size_t heads;
  size_t key_value_heads;  // Fewer than `heads` when several query heads share their keys.
  size_t head_size;
  size_t trained_window;
  size_t window;      // As much of the trained one as the cache has room for.
  size_t token_rows;  // Control tokens included.
  float norm_epsilon;
  Rope rope;

  [[nodiscard]] size_t query_width() const { return heads * head_size; }
  [[nodiscard]] size_t key_width() const { return key_value_heads * head_size; }
  // One position's keys and values.
  [[nodiscard]] size_t position_bytes() const { return 2 * sizeof(float) * layers * key_width(); }
  [[nodiscard]] bool rotates() const { return layout.positions != Positions::kLearned; }
};

}  // namespace tokenstep
