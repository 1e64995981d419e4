#pragma once

#include <list>

#include "decoding/continuation.h"

namespace tokenstep {

struct ScoredGeneration {
  Generation generation;
  std::vector<double> log_probabilities;  // Of each token, under the model alone, if scored.
};

// How far the runs have come.
struct RunsSoFar {
  size_t drawn;                                       // By all of them together.
  std::optional<std::vector<ScoredGeneration>> runs;  // By seed, once all have ended.
};

// Continues one prompt under many seeds, side by side. Seeds that have drawn the same so far are
// one branch, which is computed once.
class ManyRuns {
 public:
  struct Task {
    std::vector<uint64_t> seeds;
    size_t count;
    size_t width;   // How many branches go into a pass,
    size_t stride;  // and how many of one text's unread tokens.
    bool is_scored;
  };

  ManyRuns(ManyLogits many_logits, ReadAhead read_ahead, Continuation start, Task task);

  // Makes up to so many more passes of the model. It gives the runs once.
  RunsSoFar advance(size_t passes);

 private:
  struct Branch {
    std::vector<size_t> seeds;  // As indices.
    Tokens drawn;
    std::vector<double> log_probabilities;
  };
  struct Growing {
    Continuation run;
    Branch branch;
  };

  // Puts waiting branches in the places of those that have ended.
  void refill();
  [[nodiscard]] bool retire_if_ended(const Growing& each);
  // False once every growing text lacks only its last token.
  bool read_more();
  void step();
  // Gives each token that the branch's seeds draw, as a branch of its own.
  std::vector<Branch> draw_for(Growing& each, std::span<const double> logits) const;

  ManyLogits many_logits_;
  ReadAhead read_ahead_;
  Continuation start_;
  Task task_;
  std::list<Growing> growing_;
  size_t read_ = 0;  // How many of those are ready for this step.
  // The latest comes last, and is taken first, while its beginning is still in the cache.
  std::vector<Branch> waiting_;
  std::vector<ScoredGeneration> ended_;
  size_t drawn_ = 0;
};

}  // namespace tokenstep
