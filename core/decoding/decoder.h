#pragma once

#include <string_view>
#include <vector>

#include "model/predictor.h"
#include "sampling/sample.h"

namespace tokenstep {

struct Step {
  Sample sample;
  size_t window_offset;  // Where in the prompt, in UTF-16 units, the model's view begins.
};

// Joins the model to the sampler. Its results depend on its arguments alone.
class Decoder {
 public:
  static constexpr size_t kLongestGeneration = 100'000;

  // The model must outlive the decoder.
  explicit Decoder(const Model& model, const kernels::Kernels& kernels = kernels::fastest())
      : model_(model), predictor_(model, kernels) {}

  Step step(std::u16string_view prompt, const Settings& settings, uint64_t seed);
  std::vector<Token> generate(std::u16string_view prompt, const Settings& settings, uint64_t seed,
                              double count);

  Predictor& predictor() { return predictor_; }

 private:
  std::vector<double> logits_after(const Encoding& text);

  const Model& model_;
  Predictor predictor_;
};

}  // namespace tokenstep
