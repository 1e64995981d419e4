#pragma once

#include <vector>

#include "base/token.h"

// What a training has measured. Losses are in bits a character.
namespace tokenstep {

struct Checkpoint {
  size_t step = 0;
  double seen = 0;    // On text that the model learns from.
  double unseen = 0;  // On the held-out tenth.
  double chance = 0;  // Of the probe's token.
  std::vector<Token> sample;
};

// One unseen character that its context gives away, and its last letter alone does not.
struct Probe {
  std::vector<Token> context;
  Token token = 0;
};

struct Curve {
  std::vector<float> losses;  // Of each step's batch.
  std::vector<Checkpoint> checkpoints;
  // On the same unseen characters: an even guess, and interpolated counts by their context.
  double guessing = 0;
  std::vector<double> counts;
  Probe probe;
};

}  // namespace tokenstep
