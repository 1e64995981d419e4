#pragma once

#include <cstdint>

namespace tokenstep {

// An index into a vocabulary.
using Token = uint32_t;

}  // namespace tokenstep
