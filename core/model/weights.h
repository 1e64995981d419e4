#pragma once

#include "gguf/row_stream.h"
#include "model/model.h"

namespace tokenstep {

// Finds each tensor that the model's shape calls for, and tells the stream where its rows go. The
// model must stay where it is until they have come.
void expect_weights(Model& model, gguf::File& file, gguf::RowStream& stream);

}  // namespace tokenstep
