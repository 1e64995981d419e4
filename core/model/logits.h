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

// Takes the logits after the text with that index. They are valid only during the call.
using LogitsReceiver = std::function<void(size_t text, std::span<const double> logits)>;

// The logits after each of several texts, in any order, with each weight read once for many.
using ManyLogits =
    std::function<void(std::span<const std::span<const Token>>, const LogitsReceiver&)>;

inline ManyLogits one_by_one(NextLogits next) {
  return [next = std::move(next)](auto texts, const LogitsReceiver& receive) {
    for (size_t i = 0; i < texts.size(); ++i) receive(i, next(texts[i]));
  };
}

// Reads at most so many more of a text's tokens, and returns how many are left before its last.
using ReadAhead = std::function<size_t(std::span<const Token>, size_t most)>;

// The logits after each length of a text, from the shortest that is wanted.
struct LogitRows {
  std::vector<Logits> rows;
  size_t passes = 0;  // How many it took.
};

using LogitsFrom = std::function<LogitRows(std::span<const Token>, size_t shortest)>;

}  // namespace tokenstep
