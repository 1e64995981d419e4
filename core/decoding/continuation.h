#pragma once

#include "decoding/stop_checker.h"
#include "model/logits.h"
#include "sampling/plan.h"
#include "sampling/random.h"

namespace tokenstep {

inline constexpr size_t kLongestRun = 100'000;

// What a run added to its prompt.
struct Generation {
  std::vector<Token> tokens;
  std::string text;  // UTF-8.
  Stopped stopped = Stopped::kCount;
};

// A prompt with the tokens drawn after it so far, under one plan and seed.
class Continuation {
 public:
  // Where a run stood before it had ended.
  struct Mark {
    size_t length;
    size_t drawn;
    std::optional<Token> absorbs;
  };

  Continuation(Encoding prompt, Plan plan, StopChecker stop_checker, uint64_t seed);

  // What the model reads. Its length is the next draw's position.
  [[nodiscard]] std::span<const Token> text() const { return text_.tokens(); }
  [[nodiscard]] std::span<const Token> drawn() const { return drawn_; }
  [[nodiscard]] bool has_ended() const { return ending_.has_value(); }

  // What the stages make of logits for the next token, by id.
  [[nodiscard]] std::vector<double> chances(std::span<const double> logits);
  // Whether those are the same under every seed.
  [[nodiscard]] bool has_fixed_chances() const;
  // The next position's random number.
  [[nodiscard]] double u(std::optional<ChildStream> child = std::nullopt) const;

  void reseed(uint64_t seed) { seed_ = seed; }
  void append(Token token);
  [[nodiscard]] Mark mark() const { return {text().size(), drawn_.size(), absorbs_}; }
  void rewind(const Mark& mark);
  [[nodiscard]] Generation result() const;

 private:
  Plan plan_;
  StopChecker stop_checker_;
  uint64_t seed_;
  KeptText text_;
  std::vector<Token> drawn_;
  std::optional<Token> absorbs_;
  Spacing spacing_;
  std::optional<Ending> ending_;
};

}  // namespace tokenstep
