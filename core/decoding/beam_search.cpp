#include "decoding/beam_search.h"

#include <algorithm>
#include <utility>

#include "base/portable_math.h"

namespace tokenstep {
namespace {

constexpr double kWidestBeam = 8;
constexpr double kLongestSearch = 20000;

Notices notices_of(const Plan& plan) {
  Notices notices;
  for (const Inputs& in : plan.stages) {
    if (in.stage().applies_to_beams()) continue;
    const Message idle("idleInBeams", in.switched_on_by()->key);
    notices.push_back(idle);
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

}  // namespace

BeamSearcher::BeamSearcher(ManyLogits many_logits, const BeamTask& task, Plan plan,
                           StopChecker stop_checker)
    : many_logits_(std::move(many_logits)),
      plan_(std::move(plan)),
      stop_checker_(std::move(stop_checker)),
      width_(checked_whole("width", task.width, 1, kWidestBeam)),
      count_(checked_whole("count", task.count, 1, kLongestSearch)),
      prompt_length_(task.prompt.size()),
      spacing_(task.spacing),
      batch_(task.batch),
      window_start_(task.window_start),
      text_(Tokens(task.prompt.begin(), task.prompt.end())) {}

std::optional<BeamSearch> BeamSearcher::advance(size_t passes) {
  for (; length_ <= count_ && can_improve(); --passes) {
    if (passes == 0) return std::nullopt;
    make_pass();
  }
  if (found_.beams.empty()) throw NothingLeft(Message("noBeamLeft"));
  found_.notices = notices_of(plan_);
  running_.clear();
  return std::exchange(found_, {});
}

std::optional<Tokens> BeamSearcher::best_after(size_t length) {
  if (length_ <=
          checked_whole("length", static_cast<double>(length), 1, static_cast<double>(count_)) &&
      can_improve()) {
    make_pass();
    return std::nullopt;
  }
  Tokens tokens;
  for (auto node = best_nodes_[std::min(length, best_nodes_.size()) - 1]; node;
       node = found_.nodes[*node].parent) {
    tokens.push_back(found_.nodes[*node].token);
  }
  if (tokens.empty()) throw NothingLeft(Message("noBeamLeft"));
  std::ranges::reverse(tokens);
  return tokens;
}

void BeamSearcher::make_pass() {
  extend_next(std::min(batch_, running_.size() - extended_));
  if (extended_ < running_.size()) return;
  note_best();
  keep_best(std::exchange(offers_, {}));
  extended_ = 0;
  ++length_;
}

// The step's best offer, which is about to be the next node, unless one that has ended is as good.
void BeamSearcher::note_best() {
  const Beam* const ended = found_.beams.empty() ? nullptr : &found_.beams.front();
  std::optional<size_t>& best = best_nodes_.emplace_back();
  if (ended != nullptr) best = ended->node;
  if (offers_.empty()) return;
  if (ended == nullptr || penalised(offers_.front().score, length_) > ended->score)
    best = found_.nodes.size();
}

double BeamSearcher::penalised(double score, size_t length) const {
  const double power = plan_.text.length_penalty;
  return power == 0 ? score
                    : score / portable::exp(power * portable::log(static_cast<double>(length)));
}

// Transformers' default rule: the best running beam is judged at its present length.
bool BeamSearcher::can_improve() const {
  if (found_.beams.size() < width_ || running_.empty()) return !running_.empty();
  const double best = found_.nodes[running_.front().value_or(0)].score;
  return penalised(best, length_ - 1) > found_.beams.back().score;
}

// Only as far back as the two beams differ.
void BeamSearcher::move_to(std::optional<size_t> node, size_t length) {
  size_t shared = length;
  path_.resize(length, std::numeric_limits<size_t>::max());
  for (; node && path_[shared - 1] != *node; node = found_.nodes[*node].parent) {
    path_[--shared] = *node;
  }
  text_.truncate(prompt_length_ + shared);
  for (const size_t each : std::span(path_).subspan(shared)) text_.append(found_.nodes[each].token);
}

// The stages work on log probabilities, and what they leave is not scaled to sum to 1 again.
Distribution BeamSearcher::adjusted(Distribution scores) {
  const std::vector<uint8_t> fits = stop_checker_.fitting(text_.view(), length_ - 1);
  const Context context{.vocabulary = stop_checker_.tokenizer().size(),
                        .history = text_.view().history,
                        .fits = fits,
                        .tokenizer = &stop_checker_.tokenizer()};
  try {
    for (const Inputs& in : plan_.stages) {
      if (in.stage().applies_to_beams())
        scores = in.stage().run(std::move(scores), in, context).left;
    }
  } catch (const NothingLeft&) {
    if (length_ == 1) throw;
    return {};
  }
  return scores;
}

void BeamSearcher::extend_next(size_t count) {
  const auto beams = std::span(running_).subspan(extended_, count);
  std::vector<Tokens> texts;
  for (const std::optional<size_t> beam : beams) {
    move_to(beam, length_ - 1);
    const auto seen = text_.tokens().subspan(window_start_(text_.tokens().size()));
    texts.emplace_back(seen.begin(), seen.end());
  }
  std::vector<std::vector<BeamNode>> offers(count);
  many_logits_(
      std::vector<std::span<const Token>>(texts.begin(), texts.end()),
      [&](size_t i, std::span<const double> logits) { offers[i] = offers_of(beams[i], logits); });
  for (const std::vector<BeamNode>& of_beam : offers) {
    for (const BeamNode& offer : of_beam) insert_by_score(offers_, offer);
  }
  extended_ += count;
}

// The best ways to continue a beam.
std::vector<BeamNode> BeamSearcher::offers_of(std::optional<size_t> beam,
                                              std::span<const double> logits) {
  move_to(beam, length_ - 1);
  Distribution next = initial_distribution(logits);
  const double total = log_total(next);
  for (Candidate& candidate : next) candidate.logit -= total;
  next = adjusted(std::move(next));
  // Enough to fill the beam, even if most of them end their texts.
  next.resize(std::min(next.size(), 4 * width_));
  const BeamNode parent = beam ? found_.nodes[*beam] : BeamNode{};
  std::vector<BeamNode> offers;
  for (const auto& [id, score, probability] : next) {
    offers.push_back({beam, id, finite_logit(parent.score + score),
                      parent.log_probability + (logits[id] - total), false});
  }
  return offers;
}

// An offer that ends counts only if it is among the step's best.
void BeamSearcher::keep_best(const std::vector<BeamNode>& offers) {
  const bool is_last = length_ == count_;
  running_.clear();
  for (size_t rank = 0; rank < offers.size(); ++rank) {
    const bool is_full = is_last ? rank >= width_ : running_.size() == width_;
    if (is_full && rank >= 2 * width_) break;
    const size_t node = found_.nodes.size();
    found_.nodes.push_back(offers[rank]);
    if (is_full) continue;
    move_to(node, length_);
    const std::optional<Ending> ending = stop_checker_.ending(text_.view(), length_);
    found_.nodes[node].is_kept = !ending || rank < width_;
    if (!ending && !is_last) {
      running_.emplace_back(node);
    } else if (rank < width_) {
      set_aside(node, ending.value_or(Ending{}));
    }
  }
}

void BeamSearcher::set_aside(size_t node, const Ending& ending) {
  const std::span<const Token> tokens = text_.tokens().last(length_);
  const BeamNode& last = found_.nodes[node];
  Generation generation{{tokens.begin(), tokens.end()},
                        stop_checker_.text_of(tokens, ending, spacing_),
                        ending.reason};
  insert_by_score(found_.beams, {node, penalised(last.score, length_), last.log_probability,
                                 std::move(generation)});
  if (found_.beams.size() > width_) found_.beams.pop_back();
}

}  // namespace tokenstep
