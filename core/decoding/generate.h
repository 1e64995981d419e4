#pragma once

#include "decoding/continuation.h"
#include "decoding/next_logits.h"

namespace tokenstep {

// Takes `count` steps, or fewer if the text ends.
Generation generate(const NextLogits& next_logits, Continuation run, double count);

}  // namespace tokenstep
