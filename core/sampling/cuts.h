#pragma once

#include <cstddef>

#include "sampling/stage.h"

// What the stages that remove tokens have in common.
namespace tokenstep {

// Keeps the first `count`, renormalised. Adds their `mass` before that to the facts.
Outcome keep_first(Distribution ranked, size_t count, double value = 0, Facts used = {});

// Moves a cut on, past any that equal the last one kept.
size_t with_ties(const Distribution& ranked, size_t count);

struct Nucleus {
  size_t size;
  Facts used;
};

// The shortest prefix whose mass comes to p, or goes past it.
Nucleus nucleus_of(const Distribution& ranked, double p, bool must_exceed);

}  // namespace tokenstep
