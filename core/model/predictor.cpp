#include "model/predictor.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace tokenstep {
namespace {

constexpr uint64_t kMostSlots = 16;  // Two generations of the widest beam search.
constexpr uint64_t kCacheBudget = 26U << 20U;

size_t common_prefix(std::span<const Token> a, std::span<const Token> b) {
  return static_cast<size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
}

}  // namespace

size_t window_start(size_t length, size_t window) {
  if (length <= window) return 0;
  const size_t hop = window / 2;
  return (length - window + hop - 1) / hop * hop;
}

Predictor::Predictor(const Model& model, const kernels::Kernels& kernels)
    : model_(model),
      transformer_(model, kernels),
      most_slots_(static_cast<size_t>(
          std::clamp<uint64_t>(kCacheBudget / KvCache::bytes_for(model.shape), 1, kMostSlots))) {
  slots_.reserve(most_slots_);  // References to slots must survive the adding of one.
}

std::span<const float> Predictor::logits(std::span<const Token> text) {
  const std::array<Token, 1> newline{model_.tokenizer.find(U'\n').value_or(0)};
  const std::span<const Token> tokens =
      text.empty() ? newline : text.subspan(window_start(text.size(), model_.shape.window));

  Slot& slot = slot_for(tokens);
  slot.last_used = ++clock_;
  if (slot.logits_length != tokens.size()) {
    const size_t known = std::min(slot.tokens.size(), tokens.size() - 1);
    transformer_.forward(slot.logits, slot.cache, tokens, known);
    tokens_read_ += tokens.size() - known;
    if (tokens.size() > slot.tokens.size()) slot.tokens.assign(tokens.begin(), tokens.end());
    slot.logits_length = tokens.size();
  }
  if (!std::ranges::all_of(slot.logits, [](float logit) { return std::isfinite(logit); })) {
    throw InputError("The model's weights are so large that its logits overflow on this text.");
  }
  return slot.logits;
}

// Returns a slot whose tokens start with `tokens`, or are a prefix of them.
Predictor::Slot& Predictor::slot_for(std::span<const Token> tokens) {
  Slot* closest = nullptr;
  size_t shared = 0;
  for (Slot& slot : slots_) {
    const size_t common = common_prefix(slot.tokens, tokens);
    if (common > shared || (common == shared && common == slot.tokens.size())) {
      closest = &slot;
      shared = common;
    }
  }
  if (closest != nullptr && shared == std::min(tokens.size(), closest->tokens.size())) {
    return *closest;
  }
  // The texts part ways, and someone may come back to the other one: copy, do not overwrite.
  Slot& spare = spare_slot();
  if (closest != nullptr && closest != &spare) spare.cache.copy_from(closest->cache, shared);
  spare.tokens.assign(tokens.begin(), tokens.begin() + static_cast<ptrdiff_t>(shared));
  spare.logits_length = 0;
  return spare;
}

Predictor::Slot& Predictor::spare_slot() {
  if (slots_.size() == most_slots_) return *std::ranges::min_element(slots_, {}, &Slot::last_used);
  slots_.push_back({KvCache(model_.shape), {}, std::vector<float>(model_.row_of_token.size())});
  slots_.back().tokens.reserve(model_.shape.window);
  return slots_.back();
}

}  // namespace tokenstep
