#include "model/predictor.h"

#include <algorithm>
#include <cmath>

namespace tokenstep {

size_t window_start(size_t length, size_t window) {
  if (length <= window) return 0;
  const size_t hop = window / 2;
  return (length - window + hop - 1) / hop * hop;
}

Predictor::Predictor(const Model& model, const kernels::Kernels& kernels)
    : model_(model), transformer_(model, kernels), cache_(model.shape, model.tokenizer->size()) {}

std::span<const Token> Predictor::input_for(std::span<const Token> text) {
  const std::span<const Token> seen = text.subspan(window_start(text.size(), model_.text_window()));
  input_ = model_.lead_in;
  input_.insert(input_.end(), seen.begin(), seen.end());
  if (input_.empty()) input_.push_back(model_.tokenizer->opening());
  return input_;
}

size_t Predictor::read_ahead(std::span<const Token> text, size_t most) {
  const std::span<const Token> input = input_for(text);
  const size_t before_last = input.size() - 1;
  const size_t held = cache_.known_of(input.first(before_last));
  const std::span<const Token> tokens = input.first(held + std::min(most, before_last - held));
  if (tokens.size() > held) {
    const auto [pages, known, last] = cache_.open(tokens);
    transformer_.forward({}, pages, tokens, known);
    tokens_read_ += tokens.size() - known;
    cache_.commit(tokens);
  }
  return before_last - tokens.size();
}

std::span<const float> Predictor::logits(std::span<const Token> text) {
  const std::span<const Token> tokens = input_for(text);
  const auto [pages, held, last] = cache_.open(tokens);
  if (last->logits_length != tokens.size()) {
    const size_t known = std::min(held, tokens.size() - 1);
    transformer_.forward(last->logits, pages, tokens, known);
    tokens_read_ += tokens.size() - known;
    cache_.commit(tokens);
    last->logits_length = tokens.size();
  }
  if (!std::ranges::all_of(last->logits, [](float logit) { return std::isfinite(logit); })) {
    throw InputError("The model's weights are so large that its logits overflow on this text.");
  }
  return last->logits;
}

}  // namespace tokenstep
