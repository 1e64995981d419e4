#pragma once

#include <span>
#include <vector>

#include "base/token.h"
#include "sampling/random.h"

// The only place where chance enters. Probabilities are by id, and at least one is above zero.
namespace tokenstep {

struct Draw {
  Token id;
  double low;  // The token owns every u with low <= u < high.
  double high;
  double margin;  // How far u was from choosing another token; 1 if there is no other.
};

// The smallest id whose cumulative probability exceeds u.
Draw draw(std::span<const double> probabilities, double u);

// How often each id comes up in the stream's next `count` draws.
std::vector<uint32_t> tally(std::span<const double> probabilities, RandomStream random,
                            size_t count);

}  // namespace tokenstep
