#pragma once

#include "sampling/distribution.h"

namespace tokenstep {

// Sorts by logit, largest first, and ties by lower id.
Distribution ranked(Distribution candidates);

}  // namespace tokenstep
