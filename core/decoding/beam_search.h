#pragma once

#include <limits>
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
  bool is_finished = true;    // False if it ran out of passes, and has no nodes.
};

// Lets a search be made in slices that each depend on their arguments alone. A slice goes through
// the search again from what the model has said so far, which costs next to nothing.
struct BeamProgress {
  // For each pass so far: how many offers it made, then each one's token and log probability.
  std::vector<double> heard;
  size_t passes_left = std::numeric_limits<size_t>::max();
};

// Keeps the `width` likeliest continuations at each of `count` steps. Ties go to the better parent,
// then to the lower id. A beam that has come to one of `ends` goes no further, and keeps its score.
BeamSearch beam_search(const NextLogits& next_logits, std::span<const Token> prompt, double width,
                       double count, std::span<const Token> ends, BeamProgress& progress);

// The tokens that lead to a node, its own included.
std::vector<Token> continuation(const BeamSearch& search, std::optional<size_t> node);

}  // namespace tokenstep
