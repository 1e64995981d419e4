#pragma once

#include "model/activations.h"
#include "model/observer.h"
#include "model/shape.h"
#include "training/pieces.h"

namespace tokenstep {

// All that the forward pass computed for one window, which the backward pass needs.
class Tape final : public Observer {
 public:
  // The shape must outlive this.
  Tape(const Shape& shape, const kernels::Kernels& kernels) : shape_(shape), kernels_(kernels) {}

  // They take its memory, which the rest needs.
  void add_start(Pieces& pieces) {
    for (size_t i = 0; i <= shape_.layers * kSites + static_cast<size_t>(Site::kNormed); ++i) {
      const size_t size =
          static_cast<Site>(i % kSites) >= Site::kGate ? shape_.hidden : shape_.width;
      pieces.emplace_back([this, size] { sites_.emplace_back(shape_.window, size); });
    }
    pieces.insert(pieces.end(), shape_.layers * shape_.heads,
                  [this] { attention_.emplace_back(shape_.window, shape_.window); });
  }

  Activations& at(size_t layer, Site site) {
    return sites_[layer * kSites + static_cast<size_t>(site)];
  }
  // [position][where it looks]
  Activations& attention(size_t layer, size_t head) {
    return attention_[layer * shape_.heads + head];
  }

  void see(size_t layer, Site site, size_t first, size_t end,
           std::span<const float> vectors) override {
    std::ranges::copy(vectors, at(layer, site)[Range{first, end}].begin());
  }

  void see_attention(size_t layer, size_t head, size_t position, std::span<const float> powers,
                     float inverse_sum) override {
    kernels_.to_probabilities(attention(layer, head)[position], powers, inverse_sum);
  }

 private:
  const Shape& shape_;
  const kernels::Kernels& kernels_;
  std::vector<Activations> sites_;
  std::vector<Activations> attention_;
};

}  // namespace tokenstep
