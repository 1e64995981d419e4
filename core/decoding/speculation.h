#pragma once

#include <limits>

#include "decoding/continuation.h"

// Speculative decoding (Leviathan, Kalman and Matias, 2023; Chen and others, 2023).
namespace tokenstep {

// p is the target's chance of a token and q the draft's, each after all the stages.
struct Proposal {
  Token token;
  double q;
  // Neither is known of a proposal that followed a rejected one. It is accepted if u < p / q.
  std::optional<double> p;
  std::optional<double> u;
};

// The token that the target drew itself: in place of a rejected one, or after the last proposal.
struct OwnDraw {
  Token token;
  double chance;  // In the distribution that it was drawn from.
};

struct Round {
  std::vector<Proposal> proposals;
  size_t accepted = 0;
  std::optional<OwnDraw> own;  // None if the run was over by then.
  size_t passes = 0;           // Of the target. More than one where its window hops.
};

struct Speculation {
  std::vector<Round> rounds;
  std::optional<Generation> generation;  // Once the run is over.
};

// A speculative run, which can be made in slices. A shorter run is the beginning of a longer one.
class Speculator {
 public:
  Speculator(LogitsFrom target, NextLogits draft, Continuation run, double count, double lookahead);

  // Plays up to so many more rounds.
  Speculation advance(size_t rounds = std::numeric_limits<size_t>::max());

 private:
  [[nodiscard]] bool is_over() const { return run_.drawn().size() == count_ || run_.has_ended(); }

  LogitsFrom target_;
  NextLogits draft_;
  Continuation run_;
  size_t count_;
  size_t lookahead_;
};

}  // namespace tokenstep
