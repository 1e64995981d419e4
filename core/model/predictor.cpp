#include "model/predictor.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/interrupt.h"

namespace tokenstep {
namespace {

constexpr size_t kTokensBetweenChecks = 32;

void check_finite(std::span<const float> logits) {
  if (!std::ranges::all_of(logits, [](float logit) { return std::isfinite(logit); })) {
    throw InputError(Message("modelOverflows"));
  }
}

}  // namespace

size_t window_start(size_t length, size_t window) {
  if (length <= window) return 0;
  const size_t hop = std::max<size_t>(window / 2, 1);
  return (length - window + hop - 1) / hop * hop;
}

Predictor::Predictor(const Model& model, const kernels::Kernels& kernels)
    : model_(model), transformer_(model, kernels), cache_(model.shape, model.tokenizer->size()) {}

std::span<const Token> Predictor::seen_of(std::span<const Token> text) const {
  return text.subspan(window_start(text.size(), model_.text_window()));
}

std::span<const Token> Predictor::input_for(std::span<const Token> text) {
  const std::span<const Token> seen = seen_of(text);
  input_ = model_.lead_in;
  input_.insert(input_.end(), seen.begin(), seen.end());
  if (input_.empty()) input_.push_back(model_.tokenizer->empty_text_token());
  return input_;
}

void Predictor::pass(std::span<float> logits, std::span<const Token> tokens, Observer* observer) {
  const auto [pages, held, last] = cache_.open(tokens);
  const size_t known = std::min(held, tokens.size() - logits.size() / model_.tokenizer->size());
  transformer_.forward(logits, pages, tokens, known, observer);
  tokens_read_ += tokens.size() - known;
  cache_.promise(tokens);
  cache_.commit();
}

size_t Predictor::read_ahead(std::span<const Token> text, size_t most) {
  const std::span<const Token> input = input_for(text);
  const size_t before_last = input.size() - 1;
  const size_t held = cache_.known_of(input.first(before_last));
  const std::span<const Token> tokens = input.first(held + std::min(most, before_last - held));
  if (tokens.size() > held) pass({}, tokens);
  return before_last - tokens.size();
}

void Predictor::allow_interrupts(std::span<const Token> text) {
  if (interrupt_check == nullptr) return;
  interrupt_check();
  while (read_ahead(text, 0) >= kTokensBetweenChecks) {
    read_ahead(text, kTokensBetweenChecks);
    interrupt_check();
  }
}

std::span<const float> Predictor::logits(std::span<const Token> text) {
  allow_interrupts(text);
  const std::span<const Token> tokens = input_for(text);
  const auto [pages, held, last] = cache_.open(tokens);
  if (last->logits_length != tokens.size()) {
    const size_t known = std::min(held, tokens.size() - 1);
    transformer_.forward(last->logits, pages, tokens, known);
    tokens_read_ += tokens.size() - known;
    cache_.promise(tokens);
    cache_.commit();
    last->logits_length = tokens.size();
  }
  check_finite(last->logits);
  return last->logits;
}

void Predictor::settle(std::vector<Waiting>& batch, const LogitsReceiver& receive) {
  const std::vector<Waiting> texts = std::exchange(batch, {});
  if (texts.empty()) return;
  std::vector<Transformer::Place> places;
  places.reserve(texts.size());
  for (const Waiting& text : texts)
    places.push_back({text.input.back(), text.input.size() - 1, text.pages});
  transformer_.forward(places);
  tokens_read_ += places.size();
  cache_.commit();
  std::vector<float> logits(model_.tokenizer->size());
  for (size_t i = 0; i < texts.size(); ++i) {
    transformer_.logits_at(logits, i);
    check_finite(logits);
    const Logits wide = widened(logits);
    for (const size_t asker : texts[i].askers) receive(asker, wide);
  }
  if (interrupt_check != nullptr) interrupt_check();
}

void Predictor::logits_of_each(std::span<const std::span<const Token>> texts,
                               const LogitsReceiver& receive) try {
  // A text that goes alone leaves its logits in the cache, or finds them there.
  if (texts.size() == 1) {
    receive(0, widened(logits(texts[0])));
    return;
  }
  std::vector<Waiting> batch;
  const KvCache::Company company{std::min(texts.size(), Transformer::kBatchSize),
                                 [&] { settle(batch, receive); }};
  // A list that is longer than a batch has its equal texts found a batch at a time.
  std::vector<size_t> left;
  for (size_t next = 0; next < texts.size() || !left.empty();) {
    if (left.empty()) {
      while (next < texts.size() && left.size() < Transformer::kBatchSize) left.push_back(next++);
    }
    const size_t index = left.front();
    std::vector<size_t> askers;
    std::erase_if(left, [&](size_t other) {
      const bool is_equal = std::ranges::equal(seen_of(texts[other]), seen_of(texts[index]));
      if (is_equal) askers.push_back(other);
      return is_equal;
    });
    const std::span<const Token> lent = input_for(texts[index]);
    std::vector<Token> input(lent.begin(), lent.end());
    if (batch.size() == Transformer::kBatchSize) company.settle();
    if (cache_.known_of(input) + 1 < input.size()) {
      company.settle();
      allow_interrupts(texts[index]);
      read_ahead(texts[index], input.size());
    }
    const std::span<KvPage* const> pages = cache_.open(input, &company).pages;
    cache_.promise(input);
    batch.push_back({std::move(input), {pages.begin(), pages.end()}, std::move(askers)});
  }
  company.settle();
} catch (...) {
  cache_.withdraw();
  throw;
}

size_t Predictor::room_for(size_t length, size_t own) const {
  return std::min(cache_.room_for(model_.lead_in.size() + length, own), Transformer::kBatchSize);
}

size_t Predictor::brief_batch() const {
  // About 25 ms of products on a laptop, since a browser may run two or three slices before it
  // paints. Floats take twice as long as integers.
  constexpr size_t kBriefProducts = 600'000'000;
  const size_t cost = model_.weights * (model_.layers.front().up.matrix.has_floats() ? 2 : 1);
  // The kernels take tokens in pairs.
  return std::clamp<size_t>(kBriefProducts / cost / 2 * 2, 1, Transformer::kBatchSize);
}

LogitRows Predictor::logits_from(std::span<const Token> text, size_t shortest) {
  allow_interrupts(text.first(shortest));
  const size_t vocabulary = model_.tokenizer->size();
  const auto start_at = [&](size_t length) { return window_start(length, model_.text_window()); };
  LogitRows found;
  for (size_t first = shortest, last = 0; first <= text.size(); first = last + 1, ++found.passes) {
    // What stands in for an empty text is the beginning of no other.
    last = first;
    while (first > 0 && last < text.size() && start_at(last + 1) == start_at(first)) ++last;
    std::vector<float> logits((last + 1 - first) * vocabulary);
    pass(logits, input_for(text.first(last)));
    check_finite(logits);
    for (size_t row = 0; row < logits.size(); row += vocabulary)
      found.rows.push_back(widened(std::span(logits).subspan(row, vocabulary)));
  }
  return found;
}

Inside Predictor::look_inside(std::span<const Token> text) {
  allow_interrupts(text);
  const std::span<const Token> tokens = input_for(text);
  const size_t start = window_start(text.size(), model_.text_window());
  Inside inside{{start, tokens.size() - (text.size() - start), tokens.size()}};
  InsideObserver observer(inside, model_.shape);
  std::vector<float> logits(model_.tokenizer->size());
  pass(logits, tokens, &observer);
  check_finite(logits);
  return inside;
}

std::vector<float> Predictor::unembed(std::span<const float> state) {
  if (state.size() != model_.shape.width) throw std::logic_error("A state has the model's width.");
  std::vector<float> logits(model_.tokenizer->size());
  transformer_.unembed(logits, state);
  check_finite(logits);
  return logits;
}

}  // namespace tokenstep
