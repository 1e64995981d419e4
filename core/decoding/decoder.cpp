#include "decoding/decoder.h"

namespace tokenstep {
namespace {

Context context_of(const Encoding& text, uint64_t seed) {
  return {.seed = seed, .position = text.tokens.size(), .history = text.tokens};
}

}  // namespace

std::vector<double> Decoder::logits_after(const Encoding& text) {
  const std::span<const float> logits = predictor_.logits(text.tokens);
  return {logits.begin(), logits.end()};
}

Step Decoder::step(std::u16string_view prompt, const Settings& settings, uint64_t seed) {
  const Plan plan = make_plan(settings);
  const Encoding text = model_.tokenizer.encode(prompt);
  Sample result = sample(logits_after(text), plan, context_of(text, seed));
  if (!text.skipped.empty()) result.notices.push_back(text.skip_notice());

  const size_t first_seen = window_start(text.tokens.size(), model_.shape.window);
  return {std::move(result), model_.tokenizer.offset_of(prompt, text, first_seen)};
}

std::vector<Token> Decoder::generate(std::u16string_view prompt, const Settings& settings,
                                     uint64_t seed, double count) {
  require_whole("count", count, 0, kLongestGeneration);
  const Plan plan = make_plan(settings);
  Encoding text = model_.tokenizer.encode(prompt);
  std::vector<Token> generated;
  for (auto left = static_cast<size_t>(count); left > 0; --left) {
    const Context context = context_of(text, seed);
    const auto probabilities = final_probabilities(logits_after(text), plan, context);
    const Token token = draw(probabilities, RandomStream(seed, context.position).next()).id;
    model_.tokenizer.append(text, model_.tokenizer.characters()[token]);
    generated.push_back(token);
  }
  return generated;
}

}  // namespace tokenstep
