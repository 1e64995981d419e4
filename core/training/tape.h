#pragma once

#include "model/activations.h"
#include "model/observer.h"
#include "model/shape.h"

namespace tokenstep {

// All that the forward pass computed for one window, which the backward pass needs.
class Tape final : public Observer {
 public:
  Tape(const Shape& shape, const kernels::Kernels& kernels)
      : heads_(shape.heads), kernels_(kernels) {
    for (size_t i = 0; i <= shape.layers * kSites + static_cast<size_t>(Site::kNormed); ++i) {
      const bool is_in_mlp = static_cast<Site>(i % kSites) >= Site::kGate;
      sites_.emplace_back(shape.window, is_in_mlp ? shape.hidden : shape.width);
    }
    attention_.resize(shape.layers * shape.heads, Activations(shape.window, shape.window));
  }

  Activations& at(size_t layer, Site site) {
    return sites_[layer * kSites + static_cast<size_t>(site)];
  }
  // [position][where it looks]
  Activations& attention(size_t layer, size_t head) { return attention_[layer * heads_ + head]; }

  void see(size_t layer, Site site, size_t first, size_t end,
           std::span<const float> vectors) override {
    std::ranges::copy(vectors, at(layer, site)[Range{first, end}].begin());
  }

  void see_attention(size_t layer, size_t head, size_t position, std::span<const float> powers,
                     float inverse_sum) override {
    kernels_.to_probabilities(attention(layer, head)[position], powers, inverse_sum);
  }

 private:
  size_t heads_;
  const kernels::Kernels& kernels_;
  std::vector<Activations> sites_;
  std::vector<Activations> attention_;
};

}  // namespace tokenstep
