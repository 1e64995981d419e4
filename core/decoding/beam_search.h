#pragma once

#include <limits>

#include "decoding/continuation.h"
#include "decoding/next_logits.h"

namespace tokenstep {

struct BeamNode {
  std::optional<size_t> parent;  // An index into the nodes; none for a first token.
  Token token;
  // Both are of the whole continuation. The search ranks by the score, which is the model's log
  // probability after bias and penalties, and so may be above 0.
  double score;
  double log_probability;
  bool is_kept;  // False for a runner-up that missed the beam.
};

struct Beam {
  size_t node;
  double score;  // Its node's, over its length to the power of the length penalty.
  double log_probability;
  Generation generation;
};

struct BeamSearch {
  // Step by step, best first: the tokens that made the beam, then as many again that just missed.
  std::vector<BeamNode> nodes;
  std::vector<Beam> beams;  // Best first.
  Names notices;
  bool is_finished = true;  // False if it ran out of passes, and has no nodes.
};

// Lets a search be made in slices that each depend on their arguments alone. A slice goes through
// the search again from what the model has said so far, which costs next to nothing.
struct BeamProgress {
  // For each pass so far: how many offers it made, then each one's token and log probability.
  std::vector<double> heard;
  size_t passes_left = std::numeric_limits<size_t>::max();
};

struct BeamTask {
  std::span<const Token> prompt;
  double width;
  double count;
};

// Keeps the `width` likeliest continuations at each of `count` steps, as Transformers does. Ties go
// to the better parent, then to the lower id. One that ends is set aside, and frees its place.
BeamSearch beam_search(const NextLogits& next_logits, const BeamTask& task, const Plan& plan,
                       const Referee& referee, BeamProgress& progress);

}  // namespace tokenstep
