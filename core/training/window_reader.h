#pragma once

#include "model/transformer.h"

namespace tokenstep {

// The forward pass over one window at a time, a batch of positions to a call.
class WindowReader {
 public:
  static constexpr size_t kStride = Transformer::kBatchSize;

  // The model must outlive this.
  WindowReader(const Model& model, const kernels::Kernels& kernels)
      : transformer_(model, kernels),
        vocabulary_(model.tokenizer->size()),
        logits_(kStride * vocabulary_) {
    const size_t page_size = KvPage::size_for(model.shape);
    pages_.resize((model.shape.window + page_size - 1) / page_size, KvPage(model.shape));
    for (KvPage& page : pages_) pointers_.push_back(&page);
  }

  // Reads the stride from `first` on, after those before it. Gives the logits of its positions, but
  // for those before `first_wanted`. They are valid until the next call.
  std::span<const float> read(std::span<const Token> window, size_t first, size_t first_wanted,
                              Observer* observer = nullptr) {
    const size_t end = std::min(first + kStride, window.size());
    const auto logits =
        std::span(logits_).first((end - std::clamp(first_wanted, first, end)) * vocabulary_);
    transformer_.forward(logits, pointers_, window.first(end), first, observer);
    return logits;
  }

 private:
  Transformer transformer_;
  size_t vocabulary_;
  std::vector<float> logits_;
  std::vector<KvPage> pages_;
  std::vector<KvPage*> pointers_;
};

}  // namespace tokenstep
