#pragma once

#include "gguf/gguf.h"
#include "model/shape.h"
#include "model/vocabulary.h"

namespace tokenstep {

Layout read_layout(const gguf::File& file);

// Each of the architecture's keys that changes llama.cpp's logits is applied, or refused by name.
Shape read_shape(const gguf::File& file, const Layout& layout, const Vocabulary& vocabulary);

}  // namespace tokenstep
