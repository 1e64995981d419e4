#include "decoding/continuation.h"

#include <utility>

namespace tokenstep {

Continuation::Continuation(Encoding prompt, const Plan& plan, const Referee& referee, uint64_t seed)
    : plan_(&plan),
      referee_(&referee),
      seed_(seed),
      text_(std::move(prompt.tokens)),
      totals_(History{text_}.count_from(0, referee.vocabulary())),
      absorbs_(prompt.absorbs),
      ending_(referee.ending(text_, 0)) {}

std::vector<double> Continuation::chances(std::span<const float> logits) const {
  const std::vector<uint8_t> fits = referee_->fitting(text_, drawn_.size());
  return final_probabilities(std::vector<double>(logits.begin(), logits.end()), *plan_,
                             {totals_.size(), seed_, text_.size(), {text_, totals_}, fits});
}

double Continuation::u(std::optional<Child> child) const {
  return RandomStream(seed_, text_.size(), child).next();
}

// An absorbed token equals the prompt's last, so the text still ends with the drawn ones.
void Continuation::append(Token token) {
  drawn_.push_back(token);
  if (token != std::exchange(absorbs_, std::nullopt)) {
    text_.push_back(token);
    ++totals_[token];
  }
  ending_ = referee_->ending(text_, drawn_.size());
}

Generation Continuation::result() const {
  const Ending ending = ending_.value_or(Ending{});
  return {drawn_, referee_->text_of(drawn_, ending), ending.reason};
}

size_t checked_count(double count) {
  require_whole("count", count, 0, 100'000);
  return static_cast<size_t>(count);
}

}  // namespace tokenstep
