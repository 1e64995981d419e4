#pragma once

#include "gguf/gguf.h"
#include "model/architecture.h"
#include "model/shape.h"
#include "model/vocabulary.h"

namespace tokenstep {

// A number in a model's file, with the key that it has there.
struct Stated {
  std::string key;
  double value;
};

struct StatedSizes {
  Stated width, layers, trained_window, hidden, heads, key_value_heads;
  std::optional<Stated> head_size;  // Otherwise the heads share the width.
};

// These throw InputError for what the engine cannot run. `lead_in` is how many tokens may be read
// before a text. The shape still lacks its token rows, its epsilon and its rope.
Shape checked_shape(const StatedSizes& sizes, const Architecture& architecture, size_t lead_in);
float checked_epsilon(double epsilon);
double checked_rope_base(const Stated& base);
double checked_rope_scaling(const Stated& scaling);

// Each of the architecture's keys that changes llama.cpp's logits is applied, or refused by name.
Shape read_shape(const gguf::File& file, const Architecture& architecture,
                 const Vocabulary& vocabulary);

}  // namespace tokenstep
