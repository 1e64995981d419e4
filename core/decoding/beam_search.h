#pragma once

#include <limits>

#include "decoding/continuation.h"

namespace tokenstep {

struct BeamNode {
  std::optional<size_t> parent;  // An index into the nodes; none for a first token.
  Token token;
  // Both are of the whole continuation. The search ranks by the score, which is the model's log
  // probability after bias and penalties, and so may be above 0.
  double score;
  double log_probability;
  bool is_kept;  // False for a runner-up that missed the beam.
};

struct Beam {
  size_t node;
  double score;  // Its node's, over its length to the power of the length penalty.
  double log_probability;
  Generation generation;
};

struct BeamSearch {
  // Step by step, best first: the tokens that made the beam, then as many again that just missed.
  std::vector<BeamNode> nodes;
  std::vector<Beam> beams;  // Best first.
  Notices notices;
};

struct BeamTask {
  std::span<const Token> prompt;
  double width;
  double count;
  Spacing spacing;   // At the prompt's end.
  size_t batch = 8;  // How many beams go into a pass.
  // The first of so many tokens that the model sees.
  std::function<size_t(size_t)> window_start = [](size_t /*length*/) { return 0U; };
};

// Keeps the `width` likeliest continuations at each of `count` steps, as Transformers does. Ties go
// to the better parent, then to the lower id. One that ends is set aside, and frees its place.
class BeamSearcher {
 public:
  BeamSearcher(ManyLogits many_logits, const BeamTask& task, Plan plan, StopChecker stop_checker);

  // Makes up to so many more passes of the model. It gives the result once, when none is left.
  std::optional<BeamSearch> advance(size_t passes = std::numeric_limits<size_t>::max());

  // In place of `advance`, for a search that grows: the best beam of one of `length` steps, from 1
  // to the count. Until the search has come so far, it makes one more pass and gives nothing.
  std::optional<Tokens> best_after(size_t length);

 private:
  void make_pass();
  void note_best();
  [[nodiscard]] double penalised(double score, size_t length) const;
  [[nodiscard]] bool can_improve() const;
  void move_to(std::optional<size_t> node, size_t length);
  Distribution adjusted(Distribution scores);
  void extend_next(size_t count);
  std::vector<BeamNode> offers_of(std::optional<size_t> beam, std::span<const double> logits);
  void keep_best(const std::vector<BeamNode>& offers);
  void set_aside(size_t node, const Ending& ending);

  ManyLogits many_logits_;
  Plan plan_;
  StopChecker stop_checker_;
  size_t width_;
  size_t count_;
  size_t prompt_length_;
  Spacing spacing_;
  size_t batch_;
  std::function<size_t(size_t)> window_start_;
  KeptText text_;             // The prompt, and the beam that was last moved to.
  std::vector<size_t> path_;  // That beam's nodes.
  size_t length_ = 1;         // Of the beams that this step makes.
  std::vector<std::optional<size_t>> running_{std::nullopt};
  size_t extended_ = 0;  // How many of those have made this step's offers.
  std::vector<BeamNode> offers_;
  BeamSearch found_;
  std::vector<std::optional<size_t>> best_nodes_;  // Had the search ended after each step.
};

}  // namespace tokenstep
