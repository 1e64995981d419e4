#pragma once

#include "training/parameters.h"
#include "training/tape.h"

namespace tokenstep {

// The backward pass of one window, in the order of its methods. Each adds to the gradients. A name
// that starts with d_ is the loss's derivative by what the forward pass has under that name.
class Backward {
 public:
  // The parameters must outlive this.
  Backward(const Parameters& parameters, const kernels::Kernels& kernels);

  // They take its memory, which the rest needs.
  void add_start(Pieces& pieces);

  // For the forward pass to fill.
  Tape& tape() { return tape_; }
  [[nodiscard]] std::span<const float> gradients() const { return gradients_; }

  // Clears the gradients. The weights must last until the next call. The loss is the mean over so
  // many tokens.
  void start_batch(std::span<const float> weights, size_t tokens);

  // For the logits of some positions from `first` on. Returns the sum of their losses, in nats.
  double through_output(std::span<const float> logits, std::span<const Token> targets,
                        size_t first);
  void through_final_norm();
  void through_mlp(size_t layer);
  void through_attention(size_t layer);
  void through_embedding(std::span<const Token> tokens);

 private:
  using Grid = kernels::Grid<float>;

  void through_linear(const Tensor& matrix, Grid d_out, Grid in, Grid d_in, bool adds_to_d_in);
  void through_norm(const Tensor& gains, Activations& x);
  void through_head(size_t layer, size_t head);

  const Parameters& parameters_;
  const Shape& shape_;
  const kernels::Kernels& kernels_;
  Tape tape_;
  std::span<const float> weights_;
  std::vector<float> gradients_;
  float share_ = 1;  // Each token's, of the loss.

  Activations cos_, back_sin_;  // The rotary factors that turn back.
  Activations d_logits_;
  Activations d_x_, d_h_, d_attended_, d_queries_, d_keys_, d_values_;
  Activations d_hidden_;
  Activations d_scores_;
  Activations values_by_column_;  // [width][position]
};

}  // namespace tokenstep
