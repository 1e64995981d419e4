#pragma once

#include <functional>
#include <vector>

namespace tokenstep {

// Long work, as brief calls to be made in order. The host may take its turn between any two.
using Pieces = std::vector<std::function<void()>>;

}  // namespace tokenstep
