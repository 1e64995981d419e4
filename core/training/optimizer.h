#pragma once

#include "training/parameters.h"

namespace tokenstep {

// Muon (Jordan and others, 2024) for the layers' matrices, and AdamW for the rest.
class Optimizer {
 public:
  struct State {
    std::vector<float> weights;
    std::vector<float> means;    // Of the gradients so far.
    std::vector<float> squares;  // The same for their squares, which only AdamW has.
  };

  // The parameters must outlive this.
  Optimizer(const Parameters& parameters, const kernels::Kernels& kernels);

  // They make the state of step 0, which the rest needs.
  void add_start(Pieces& pieces, uint64_t seed);

  State& state() { return state_; }
  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] std::span<const float> next_weights() const { return next_.weights; }

  // They work out the next state, and leave this one whole. `step` counts from 1, and `rate` is a
  // share of the peak.
  void add_update(Pieces& pieces, std::span<const float> gradients, size_t step, float rate);
  void commit() { std::swap(state_, next_); }

 private:
  using Grid = kernels::Grid<float>;

  void adamw(const Tensor& tensor, std::span<const float> gradients, size_t step, float rate);
  void start_muon(const Tensor& matrix, std::span<const float> gradients);
  void newton_schulz();
  void finish_muon(const Tensor& matrix, float rate);
  void multiply_symmetric(Grid out, Grid left, Grid right) const;

  const Parameters& parameters_;
  const kernels::Kernels& kernels_;
  State state_, next_;
  float clip_ = 1;  // Scales the gradients.
  // A matrix's update, stood upright, and room for the next.
  Grid x_{};
  std::vector<float> update_, other_;
  Activations gram_, polynomial_;
};

}  // namespace tokenstep
