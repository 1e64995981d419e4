#pragma once

#include <cstddef>
#include <cstdint>

#include "sampling/distribution.h"

// The stages that remove tokens. Each keeps at least one, and renormalises what it keeps.
namespace tokenstep {

// What happens when a cut falls between equals.
enum class Ties : uint8_t { kSplit, kAllStay };

// Whether the kept mass must come to p, or go past it.
enum class Boundary : uint8_t { kReaches, kExceeds };

Distribution greedy(Distribution ranked);

// Keeps the k likeliest. Zero keeps all.
Distribution top_k(Distribution ranked, size_t k, Ties ties = Ties::kSplit);

// Keeps the shortest likeliest-first prefix whose mass comes to p.
Distribution top_p(Distribution ranked, double p, Boundary boundary = Boundary::kReaches);

// Keeps the tokens at least `share` times as likely as the likeliest.
Distribution min_p(Distribution ranked, double share);

// Top-p over another order: tokens whose surprise is nearest the entropy come first.
Distribution typical_p(Distribution candidates, double p, Boundary boundary = Boundary::kReaches,
                       Ties ties = Ties::kSplit);

// How many tokens top_p would keep.
size_t nucleus_size(const Distribution& ranked, double p, Boundary boundary);

}  // namespace tokenstep
