#pragma once

#include "gguf/writer.h"
#include "training/parameters.h"

namespace tokenstep {

// A GGUF file that both Tokenstep and llama.cpp run. The control tokens that llama.cpp insists on
// come last, and copy the rows of the `rarest` character, so that it hardly draws them. The weights
// must outlive it.
gguf::Writer model_file(const Parameters& parameters, std::span<const float> weights,
                        const Tokenizer& tokenizer, Token rarest, std::string_view name);

}  // namespace tokenstep
