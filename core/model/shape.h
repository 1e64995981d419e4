#pragma once

#include <cstddef>

namespace tokenstep {

struct Rope {
  double base;
  double stretch;  // Linear scaling: divides each position.
  double gain;     // Multiplies the turned queries and keys.
};

struct Shape {
  size_t width;
  size_t hidden;  // The feed-forward width.
  size_t layers;
  size_t heads;
  size_t key_value_heads;  // Fewer than `heads` when several query heads share their keys.
  size_t head_size;
  size_t window;
  size_t token_rows;  // Characters and control tokens together.
  float norm_epsilon;
  Rope rope;
};

}  // namespace tokenstep
