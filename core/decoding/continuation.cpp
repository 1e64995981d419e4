#include "decoding/continuation.h"

#include <utility>

namespace tokenstep {

Continuation::Continuation(Encoding prompt, Plan plan, StopChecker stop_checker, uint64_t seed)
    : plan_(std::move(plan)),
      stop_checker_(std::move(stop_checker)),
      seed_(seed),
      text_(std::move(prompt.tokens)),
      absorbs_(prompt.absorbs),
      spacing_(prompt.spacing),
      ending_(stop_checker_.ending(text_.view(), 0)) {}

std::vector<double> Continuation::chances(std::span<const double> logits) {
  const std::vector<uint8_t> fits = stop_checker_.fitting(text_.view(), drawn_.size());
  const Tokenizer& tokenizer = stop_checker_.tokenizer();
  return final_probabilities(
      logits, plan_,
      {tokenizer.size(), seed_, text().size(), text_.view().history, fits, &tokenizer});
}

bool Continuation::has_fixed_chances() const {
  return std::ranges::none_of(plan_.stages, [](const Inputs& in) { return in.stage().is_random; });
}

double Continuation::u(std::optional<ChildStream> child) const {
  return RandomStream(seed_, text().size(), child).next();
}

// An absorbed token equals the prompt's last, so the text still ends with the drawn ones.
void Continuation::append(Token token) {
  drawn_.push_back(token);
  if (token != std::exchange(absorbs_, std::nullopt)) text_.append(token);
  ending_ = stop_checker_.ending(text_.view(), drawn_.size());
}

void Continuation::rewind(const Mark& mark) {
  text_.truncate(mark.length);
  drawn_.resize(mark.drawn);
  absorbs_ = mark.absorbs;
  ending_.reset();
}

Generation Continuation::result() const {
  const Ending ending = ending_.value_or(Ending{});
  return {drawn_, stop_checker_.text_of(drawn_, ending, spacing_), ending.reason};
}

}  // namespace tokenstep
