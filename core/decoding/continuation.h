#pragma once

#include "decoding/referee.h"
#include "sampling/plan.h"
#include "sampling/random.h"

namespace tokenstep {

// What a run added to its prompt.
struct Generation {
  std::vector<Token> tokens;
  std::string text;  // UTF-8.
  Stopped stopped = Stopped::kCount;
};

// A prompt with the tokens drawn after it so far, under one plan and seed.
class Continuation {
 public:
  // The plan and the referee must outlive this.
  Continuation(Encoding prompt, const Plan& plan, const Referee& referee, uint64_t seed);

  // What the model reads. Its length is the next draw's position.
  [[nodiscard]] std::span<const Token> text() const { return text_; }
  [[nodiscard]] std::span<const Token> drawn() const { return drawn_; }
  [[nodiscard]] bool has_ended() const { return ending_.has_value(); }

  // What the stages make of logits for the next token, by id.
  [[nodiscard]] std::vector<double> chances(std::span<const float> logits) const;
  // The next position's random number.
  [[nodiscard]] double u(std::optional<Child> child = std::nullopt) const;

  void append(Token token);
  [[nodiscard]] Generation result() const;

 private:
  const Plan* plan_;
  const Referee* referee_;
  uint64_t seed_;
  std::vector<Token> text_;
  std::vector<Token> drawn_;
  std::vector<uint32_t> totals_;
  std::optional<Token> absorbs_;
  std::optional<Ending> ending_;
};

// Throws InputError unless a run can have so many tokens.
size_t checked_count(double count);

}  // namespace tokenstep
