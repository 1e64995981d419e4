#pragma once

#include <limits>

#include "decoding/continuation.h"
#include "decoding/next_logits.h"
#include "model/predictor.h"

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
  Generation generation;
  std::vector<Round> rounds;
};

struct SpeculationOptions {
  double count = 0;
  double lookahead = 4;
  // For work in slices: what the earlier rounds drew, and how many more to make.
  std::vector<Token> drawn;
  size_t most_rounds = std::numeric_limits<size_t>::max();
};

// A shorter run is the beginning of a longer one.
Speculation speculate(Predictor& target, const NextLogits& draft, Continuation run,
                      const SpeculationOptions& options);

}  // namespace tokenstep
