#pragma once

#include <span>

#include "sampling/stage.h"

namespace tokenstep {

// In Tokenstep's own order.
std::span<const Stage> all_stages();

}  // namespace tokenstep
