#include "decoding/beam_search.h"

#include <algorithm>

#include "base/portable_math.h"

namespace tokenstep {
namespace {

constexpr double kWidestBeam = 8;
constexpr double kLongestSearch = 1000;

// The others shape a random draw, and there is none here.
bool applies(const Stage& stage) {
  return stage.kind == Kind::kAdjustment && stage.name != "noise";
}

Names notices_of(const Plan& plan) {
  Names notices;
  for (const Inputs& in : plan.stages) {
    if (applies(in.stage())) continue;
    notices.push_back(std::string(in.switched_on_by()->key) + " has no effect on beam search.");
  }
  return notices;
}

// After all that are at least as good, so that ties keep their order.
template <typename Scored>
void insert_by_score(std::vector<Scored>& best_first, Scored item) {
  const auto place =
      std::ranges::upper_bound(best_first, item.score, std::greater{}, &Scored::score);
  best_first.insert(place, std::move(item));
}

class Search {
 public:
  Search(const NextLogits& next_logits, const BeamTask& task, const Plan& plan,
         const Referee& referee, BeamProgress& progress)
      : next_logits_(next_logits),
        plan_(plan),
        referee_(referee),
        progress_(progress),
        width_(static_cast<size_t>(task.width)),
        count_(static_cast<size_t>(task.count)),
        prompt_length_(task.prompt.size()),
        text_(task.prompt.begin(), task.prompt.end()) {}

  BeamSearch run() && {
    for (length_ = 1; length_ <= count_ && can_improve(); ++length_) {
      std::vector<BeamNode> offers;
      for (const std::optional<size_t> beam : running_) {
        if (!extend(beam, offers)) return {.is_finished = false};
      }
      keep_best(offers);
    }
    if (found_.beams.empty())
      throw NothingLeft("The settings leave no beam a token to go on with.");
    found_.notices = notices_of(plan_);
    return std::move(found_);
  }

 private:
  [[nodiscard]] double penalised(double score, size_t length) const {
    const double power = plan_.text.length_penalty;
    return power == 0 ? score
                      : score / portable::exp(power * portable::log(static_cast<double>(length)));
  }

  // Transformers' default rule: the best running beam is judged at its present length.
  [[nodiscard]] bool can_improve() const {
    if (found_.beams.size() < width_ || running_.empty()) return !running_.empty();
    const double best = found_.nodes[running_.front().value_or(0)].score;
    return penalised(best, length_ - 1) > found_.beams.back().score;
  }

  void move_to(std::optional<size_t> node) {
    text_.resize(prompt_length_);
    for (; node; node = found_.nodes[*node].parent) text_.push_back(found_.nodes[*node].token);
    std::reverse(text_.begin() + static_cast<ptrdiff_t>(prompt_length_), text_.end());
  }

  // The stages work on log probabilities, and what they leave is not scaled to sum to 1 again.
  Distribution next_scores(std::vector<double>& own) {
    const std::span<const float> logits = next_logits_(text_);
    Distribution next = initial_distribution(std::vector<double>(logits.begin(), logits.end()));
    const double total = log_total(next);
    for (Candidate& candidate : next) candidate.logit -= total;
    own = logits_by_id(next, logits.size());
    const std::vector<uint8_t> fits = referee_.fitting(text_, length_ - 1);
    const Context context{.vocabulary = logits.size(), .history = {text_}, .fits = fits};
    try {
      for (const Inputs& in : plan_.stages) {
        if (applies(in.stage())) next = in.stage().run(std::move(next), in, context).left;
      }
    } catch (const NothingLeft&) {
      if (length_ == 1) throw;
      return {};
    }
    return next;
  }

  // Offers the best ways to continue a beam. False if that needs a pass, and none is left.
  bool extend(std::optional<size_t> beam, std::vector<BeamNode>& offers) {
    std::vector<double>& heard = progress_.heard;
    if (read_ == heard.size()) {
      if (progress_.passes_left == 0) return false;
      --progress_.passes_left;
      move_to(beam);
      std::vector<double> own;
      Distribution next = next_scores(own);
      // Enough to fill the beam, even if most of them end their texts.
      next.resize(std::min(next.size(), 4 * width_));
      heard.push_back(static_cast<double>(next.size()));
      for (const Candidate& candidate : next) {
        heard.push_back(candidate.id);
        heard.push_back(candidate.logit);
        heard.push_back(own[candidate.id]);
      }
    }
    const auto hear = [&] { return heard.at(read_++); };
    const double score = beam ? found_.nodes[*beam].score : 0;
    for (auto left = static_cast<size_t>(hear()); left > 0; --left) {
      const auto token = static_cast<Token>(hear());
      insert_by_score(offers, {beam, token, finite_logit(score + hear()),
                               (beam ? found_.nodes[*beam].log_probability : 0) + hear(), false});
    }
    return true;
  }

  // An offer that ends counts only if it is among the step's best.
  void keep_best(const std::vector<BeamNode>& offers) {
    const bool is_last = length_ == count_;
    running_.clear();
    for (size_t rank = 0; rank < offers.size(); ++rank) {
      const bool is_full = is_last ? rank >= width_ : running_.size() == width_;
      if (is_full && rank >= 2 * width_) break;
      const size_t node = found_.nodes.size();
      found_.nodes.push_back(offers[rank]);
      if (is_full) continue;
      move_to(node);
      const std::optional<Ending> ending = referee_.ending(text_, length_);
      found_.nodes[node].is_kept = !ending || rank < width_;
      if (!ending && !is_last) {
        running_.emplace_back(node);
      } else if (rank < width_) {
        set_aside(node, ending.value_or(Ending{}));
      }
    }
  }

  void set_aside(size_t node, const Ending& ending) {
    const std::span<const Token> tokens = std::span(text_).last(length_);
    Generation generation{
        {tokens.begin(), tokens.end()}, referee_.text_of(tokens, ending), ending.reason};
    insert_by_score(found_.beams,
                    {node, penalised(found_.nodes[node].score, length_), found_.nodes[node].log_probability, std::move(generation)});
    if (found_.beams.size() > width_) found_.beams.pop_back();
  }

  const NextLogits& next_logits_;
  const Plan& plan_;
  const Referee& referee_;
  BeamProgress& progress_;
  size_t width_;
  size_t count_;
  size_t prompt_length_;
  std::vector<Token> text_;  // The prompt, and the beam that was last moved to.
  size_t length_ = 0;        // Of the beams that this step makes.
  size_t read_ = 0;          // How much of the progress has been gone through.
  std::vector<std::optional<size_t>> running_{std::nullopt};
  BeamSearch found_;
};

}  // namespace

BeamSearch beam_search(const NextLogits& next_logits, const BeamTask& task, const Plan& plan,
                       const Referee& referee, BeamProgress& progress) {
  require_whole("width", task.width, 1, kWidestBeam);
  require_whole("count", task.count, 1, kLongestSearch);
  return Search(next_logits, task, plan, referee, progress).run();
}

}  // namespace tokenstep
