#pragma once

#include <span>

#include "model/inside.h"
#include "model/kv_cache.h"
#include "model/logits.h"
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

  // As ManyLogits. Equal texts in a batch are computed once.
  void logits_of_each(std::span<const std::span<const Token>> texts, const LogitsReceiver& receive);

  // How many texts of this length can take turns, if only their last so many tokens differ.
  [[nodiscard]] size_t room_for(size_t length, size_t own) const;
  // How many tokens one pass can read, and still be brief enough for a page.
  [[nodiscard]] size_t brief_batch() const;

  // For each length of the text from `shortest` on, in one pass for each window among them.
  LogitRows logits_from(std::span<const Token> text, size_t shortest);

  // It makes the last token's pass again, so that no other step need keep anything.
  Inside look_inside(std::span<const Token> text);

  // The lens: the logits that one of those states would give.
  std::vector<float> unembed(std::span<const float> state);

  // Reads at most `most` more of the text into the cache, and returns how many tokens `logits`
  // would still have to read, the last one aside. No result depends on it.
  size_t read_ahead(std::span<const Token> text, size_t most);

  // How many tokens have gone through the transformer so far.
  [[nodiscard]] uint64_t tokens_read() const { return tokens_read_; }
  [[nodiscard]] const KvCache& cache() const { return cache_; }

 private:
  // A text whose last token waits for a pass, and the indices that it was asked for under.
  struct Waiting {
    std::vector<Token> input;
    std::vector<KvPage*> pages;
    std::vector<size_t> askers;
  };

  // Makes that pass, and empties the list.
  void settle(std::vector<Waiting>& batch, const LogitsReceiver& receive);

  // As much of the text as fits.
  [[nodiscard]] std::span<const Token> seen_of(std::span<const Token> text) const;
  // The lead-in, and that. Valid until the next call.
  std::span<const Token> input_for(std::span<const Token> text);

  // Reads all but the last piece of a text, and lets the host interrupt between pieces.
  void allow_interrupts(std::span<const Token> text);

  // Writes the logits after the last tokens of an input, whether or not the cache holds those.
  void pass(std::span<float> logits, std::span<const Token> tokens, Observer* observer = nullptr);

  const Model& model_;
  std::vector<Token> input_;
  Transformer transformer_;
  KvCache cache_;
  uint64_t tokens_read_ = 0;
};

}  // namespace tokenstep
