#include "decoding/many_runs.h"

#include <map>
#include <numeric>
#include <utility>

#include "base/interrupt.h"
#include "sampling/draw.h"
#include "sampling/unranked.h"

namespace tokenstep {

ManyRuns::ManyRuns(ManyLogits many_logits, ReadAhead read_ahead, Continuation start, Task task)
    : many_logits_(std::move(many_logits)),
      read_ahead_(std::move(read_ahead)),
      start_(std::move(start)),
      task_(std::move(task)),
      ended_(task_.seeds.size()) {
  Branch trunk{std::vector<size_t>(task_.seeds.size())};
  std::iota(trunk.seeds.begin(), trunk.seeds.end(), 0);
  if (!trunk.seeds.empty()) waiting_.push_back(std::move(trunk));
  refill();
}

RunsSoFar ManyRuns::advance(size_t passes) {
  for (; !growing_.empty(); --passes) {
    if (passes == 0) return {drawn_};
    if (interrupt_check != nullptr) interrupt_check();
    if (!read_more()) step();
  }
  return {drawn_, std::exchange(ended_, {})};
}

void ManyRuns::refill() {
  std::erase_if(growing_, [&](const Growing& each) { return retire_if_ended(each); });
  while (growing_.size() < task_.width && !waiting_.empty()) {
    Growing each{start_, std::move(waiting_.back())};
    waiting_.pop_back();
    for (const Token token : each.branch.drawn) each.run.append(token);
    if (!retire_if_ended(each)) growing_.push_back(std::move(each));
  }
}

bool ManyRuns::retire_if_ended(const Growing& each) {
  if (!each.run.has_ended() && each.run.drawn().size() < task_.count) return false;
  const ScoredGeneration result{
      each.run.result(), task_.is_scored ? each.branch.log_probabilities : std::vector<double>()};
  for (const size_t seed : each.branch.seeds) ended_[seed] = result;
  return true;
}

bool ManyRuns::read_more() {
  auto each = std::next(growing_.begin(), static_cast<ptrdiff_t>(read_));
  for (; each != growing_.end(); ++each, ++read_) {
    if (read_ahead_(each->run.text(), 0) == 0) continue;
    // It is not asked again, so texts that push each other out of the cache still come to an end.
    if (read_ahead_(each->run.text(), task_.stride) == 0) ++read_;
    return true;
  }
  return false;
}

void ManyRuns::step() {
  std::vector<Growing*> all;
  std::vector<std::span<const Token>> texts;
  for (Growing& each : growing_) {
    all.push_back(&each);
    texts.push_back(each.run.text());
  }
  std::vector<std::vector<Branch>> shoots(all.size());
  many_logits_(texts, [&](size_t i, std::span<const double> logits) {
    shoots[i] = draw_for(*all[i], logits);
  });
  for (size_t i = 0; i < all.size(); ++i) {
    Branch& branch = all[i]->branch;
    drawn_ += branch.seeds.size();
    const auto grow = [](Branch stem, Branch& shoot) {
      stem.seeds = std::move(shoot.seeds);
      stem.drawn.push_back(shoot.drawn.front());
      stem.log_probabilities.push_back(shoot.log_probabilities.front());
      return stem;
    };
    branch.seeds.clear();
    for (Branch& shoot : std::span(shoots[i]).subspan(1)) waiting_.push_back(grow(branch, shoot));
    branch = grow(std::move(branch), shoots[i].front());
    all[i]->run.append(branch.drawn.back());
  }
  read_ = 0;
  refill();
}

std::vector<ManyRuns::Branch> ManyRuns::draw_for(Growing& each,
                                                 std::span<const double> logits) const {
  const double total = task_.is_scored ? log_total_of(logits) : 0;
  std::vector<double> chances;
  std::map<Token, std::vector<size_t>> seeds_by_token;
  for (const size_t seed : each.branch.seeds) {
    each.run.reseed(task_.seeds[seed]);
    if (chances.empty() || !each.run.has_fixed_chances()) chances = each.run.chances(logits);
    seeds_by_token[draw(chances, each.run.u()).id].push_back(seed);
  }
  std::vector<Branch> shoots;
  shoots.reserve(seeds_by_token.size());
  for (auto& [token, seeds] : seeds_by_token)
    shoots.push_back({std::move(seeds), {token}, {logits[token] - total}});
  return shoots;
}

}  // namespace tokenstep
