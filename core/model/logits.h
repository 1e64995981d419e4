#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/token.h"

// A model, as decoding sees it: a transformer or counts.
namespace tokenstep {

using Logits = std::vector<double>;  // By id.

inline Logits widened(std::span<const float> logits) { return {logits.begin(), logits.end()}; }

using NextLogits = std::function<Logits(std::span<const Token>)>;

// The logits after each length of a text, from the shortest that is wanted.
struct LogitRows {
  std::vector<Logits> rows;
  size_t passes = 0;  // How many it took.
};

using LogitsFrom = std::function<LogitRows(std::span<const Token>, size_t shortest)>;

}  // namespace tokenstep
