#pragma once

#include <map>
#include <span>

#include "sampling/distribution.h"
#include "sampling/random.h"

// The stages that change logits. Each takes a distribution and returns one.
namespace tokenstep {

using LogitBias = std::map<Token, double>;

// Adds each token's bias. -infinity bans a token; to ban them all is an error.
Distribution bias(Distribution candidates, const LogitBias& biases);

struct Penalties {
  double repetition = 1;
  double frequency = 0;
  double presence = 0;
};

// Repetition falls on the tokens in `repeated`; frequency and presence on those in `counted`.
Distribution penalize(Distribution candidates, const Penalties& penalties,
                      std::span<const Token> repeated, std::span<const Token> counted);

// Divides the logits. Zero is greedy.
Distribution temperature(Distribution ranked, double degrees);

// Moves each logit by up to `amount` either way, as another machine's rounding might.
Distribution add_noise(Distribution candidates, double amount, RandomStream random);

}  // namespace tokenstep
