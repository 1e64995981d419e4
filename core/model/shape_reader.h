#pragma once

#include "gguf/gguf.h"
#include "model/shape.h"
#include "model/vocabulary.h"

namespace tokenstep {

// Each `llama.*` key that changes llama.cpp's logits is either applied, or refused by name.
Shape read_shape(const gguf::File& file, const Vocabulary& vocabulary);

}  // namespace tokenstep
