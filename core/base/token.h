#pragma once

#include <cstddef>
#include <cstdint>

namespace tokenstep {

// An index into a vocabulary.
using Token = uint32_t;

}  // namespace tokenstep
