#pragma once

#include <algorithm>
#include <vector>

#include "model/observer.h"
#include "model/shape.h"

namespace tokenstep {

// Where a text's last token looked.
struct Attention {
  size_t start;  // The index of the first token of the text that the model sees.
  size_t added;  // How many positions before that are no part of the text.
  size_t positions;
  std::vector<float> weights;  // [layer][head][position]
};

// What became of a text's last token.
struct Inside {
  Attention attention;
  std::vector<std::vector<float>> states;  // The residual stream: at first, and after each layer.
};

// Fills in an Inside, which already says how many positions there are.
class InsideObserver final : public Observer {
 public:
  InsideObserver(Inside& inside, const Shape& shape)
      : inside_(inside), shape_(shape), positions_(inside.attention.positions) {
    inside.attention.weights.resize(shape.layers * shape.heads * positions_);
  }

  void see(size_t /*layer*/, Site site, size_t first, size_t end,
           std::span<const float> vectors) override {
    if (site != Site::kInput || end != positions_) return;
    const auto state = vectors.last(vectors.size() / (end - first)).first(shape_.width);
    inside_.states.emplace_back(state.begin(), state.end());
  }

  void see_attention(size_t layer, size_t head, size_t position, std::span<const float> powers,
                     float inverse_sum) override {
    if (position + 1 != positions_) return;
    std::ranges::transform(powers.first(positions_),
                           &inside_.attention.weights[(layer * shape_.heads + head) * positions_],
                           [inverse_sum](float x) { return x * inverse_sum; });
  }

 private:
  Inside& inside_;
  const Shape& shape_;
  size_t positions_;
};

}  // namespace tokenstep
