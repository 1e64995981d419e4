#pragma once

#include <span>

#include "model/kv_cache.h"
#include "model/transformer.h"

namespace tokenstep {

// The first token that the model sees. It moves in hops of half a window, so that the cache stays
// valid between hops, and depends on the length alone, so that a step stays pure.
size_t window_start(size_t length, size_t window);

// Tokens in, logits out, with as little work as earlier calls allow.
class Predictor {
 public:
  // The model must outlive the predictor.
  explicit Predictor(const Model& model, const kernels::Kernels& kernels = kernels::fastest());

  // Valid until the next call.
  std::span<const float> logits(std::span<const Token> text);

  // Reads at most `most` more of the text into the cache, and returns how many tokens `logits`
  // would still have to read, the last one aside. No result depends on it.
  size_t read_ahead(std::span<const Token> text, size_t most);

  // How many tokens have gone through the transformer so far.
  [[nodiscard]] uint64_t tokens_read() const { return tokens_read_; }
  [[nodiscard]] const KvCache& cache() const { return cache_; }

 private:
  // The lead-in and as much of the text as fits. Valid until the next call.
  std::span<const Token> input_for(std::span<const Token> text);

  const Model& model_;
  std::vector<Token> input_;
  Transformer transformer_;
  KvCache cache_;
  uint64_t tokens_read_ = 0;
};

}  // namespace tokenstep
