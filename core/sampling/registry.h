#pragma once

#include <span>

#include "sampling/stage.h"

namespace tokenstep {

// In Tokenstep's own order.
std::span<const Stage> all_stages();

// An order as it is without the optional stages.
std::vector<std::string_view> without_optional(std::vector<std::string_view> order);

}  // namespace tokenstep
