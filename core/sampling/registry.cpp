#include "sampling/registry.h"

#include <array>

namespace tokenstep {

// Each is defined by the file of its name in stages/.
namespace stages {
Stage noise();
Stage bias();
Stage penalties();
Stage temperature();
Stage top_k();
Stage top_p();
Stage min_p();
Stage typical_p();
Stage greedy();
Stage uniform();
}  // namespace stages

std::span<const Stage> all_stages() {
  using namespace stages;
  static const std::array all{noise(), bias(),  penalties(), temperature(), top_k(),
                              top_p(), min_p(), typical_p(), greedy(),      uniform()};
  return all;
}

}  // namespace tokenstep
