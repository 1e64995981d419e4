#pragma once

#include <optional>
#include <span>
#include <vector>

#include "decoding/next_logits.h"

namespace tokenstep {

struct BeamNode {
  std::optional<size_t> parent;  // An index into the nodes; none for a first token.
  Token token;
  double score;  // The log probability of the whole continuation.
  bool is_kept;  // False for a runner-up that missed the beam.
};

struct BeamSearch {
  // Step by step, best first: the tokens that made the beam, then as many again that just missed.
  std::vector<BeamNode> nodes;
  std::vector<size_t> beams;  // The final nodes, best first.
};

// Keeps the `width` likeliest continuations at each of `count` steps. Ties go to the better parent,
// then to the lower id.
BeamSearch beam_search(const NextLogits& next_logits, std::span<const Token> prompt, double width,
                       double count);

// The tokens that lead to a node, its own included.
std::vector<Token> continuation(const BeamSearch& search, std::optional<size_t> node);

}  // namespace tokenstep
