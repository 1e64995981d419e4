#pragma once

#include <span>
#include <vector>

#include "model/transformer.h"

namespace tokenstep {

// The first token that the model sees. It moves in hops of half a window, so that the cache stays
// valid between hops, and depends on the length alone, so that a step stays pure.
size_t window_start(size_t length, size_t window);

// Tokens in, logits out, with as little work as earlier calls allow. It keeps several KV caches, so
// lanes, beams and widgets that take turns do not evict one another.
class Predictor {
 public:
  explicit Predictor(const Model& model, const kernels::Kernels& kernels = kernels::fastest());

  // Valid until the next call. An empty text is read as a newline.
  std::span<const float> logits(std::span<const Token> text);

  // How many tokens have gone through the transformer so far.
  [[nodiscard]] uint64_t tokens_read() const { return tokens_read_; }

 private:
  struct Slot {
    KvCache cache;
    std::vector<Token> tokens;  // What the cache holds.
    std::vector<float> logits;  // What follows the first `logits_length` tokens.
    size_t logits_length = 0;
    uint64_t last_used = 0;
  };

  Slot& slot_for(std::span<const Token> tokens);
  Slot& spare_slot();

  const Model& model_;
  Transformer transformer_;
  size_t most_slots_;
  std::vector<Slot> slots_;
  uint64_t clock_ = 0;
  uint64_t tokens_read_ = 0;
};

}  // namespace tokenstep
