#pragma once

#include "model/token_list.h"
#include "model/vocabulary.h"

namespace tokenstep {

// A byte-level BPE vocabulary. Its ids are the file's own.
Vocabulary read_subwords(const gguf::File& file, std::span<const ListedToken> tokens);

}  // namespace tokenstep
