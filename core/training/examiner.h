#pragma once

#include "counting/count_model.h"
#include "model/predictor.h"
#include "training/curve.h"
#include "training/pieces.h"
#include "training/window_reader.h"

namespace tokenstep {

// Measures a model on fixed passages, which are spread evenly over a text. Only the second half of
// each window counts, since in use a model always sees half a window or more.
class Examiner {
 public:
  // The text and the model must outlive this. The model learns from the first `seen` tokens.
  Examiner(std::span<const Token> text, size_t seen, const Model& model,
           const kernels::Kernels& kernels, uint64_t seed);

  // They fill in what counts of the seen text reach, and choose the probe.
  void add_baselines(Pieces& pieces, const CountModel& counts, Curve& curve);
  // They fill in all but the step.
  void add_checkpoint(Pieces& pieces, const Probe& probe, Checkpoint& checkpoint);

 private:
  // Each is a window and the token after it.
  using Passages = std::vector<std::span<const Token>>;

  [[nodiscard]] Passages passages_in(std::span<const Token> text, size_t tokens) const;
  [[nodiscard]] double bits_for_each_nat(const Passages& passages) const;
  void add_loss(Pieces& pieces, const Passages& passages, double& bits);
  void consider_probe(const CountModel& counts, std::span<const Token> text, Probe& probe);

  const Model& model_;
  const kernels::Kernels& kernels_;
  uint64_t seed_;
  size_t window_;
  size_t first_scored_;  // A position in a window.
  Passages seen_, unseen_;
  WindowReader reader_;
  std::optional<Predictor> predictor_;  // Made anew for each checkpoint, since it has a cache.
  double probe_merit_ = -1;
};

}  // namespace tokenstep
