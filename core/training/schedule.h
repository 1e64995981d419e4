#pragma once

#include <cstdint>

#include "sampling/given.h"

namespace tokenstep {

// With the text, these decide every bit of a training.
struct TrainSettings {
  size_t steps;  // Of the first round. Each later round doubles the steps so far.
  uint64_t seed;
  size_t width;
  size_t layers;
  size_t window;
};

// Throws InputError for what is not allowed.
TrainSettings read_train_settings(const Given& steps, uint64_t seed, const Given& width,
                                  const Given& layers, const Given& window);

// The share of the peak learning rate, at a step that counts from 1. In each round it rises
// briefly, holds, and falls toward 0.
float rate_at(size_t step, const TrainSettings& settings);

// Past the first round, and short of the end of its own.
bool is_within_later_round(size_t step, const TrainSettings& settings);

bool is_checkpoint(size_t step, const TrainSettings& settings);

}  // namespace tokenstep
