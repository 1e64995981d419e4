#include "text/merges.h"

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

namespace tokenstep {
namespace {

constexpr Token kJoined = std::numeric_limits<Token>::max();  // To the token before it.

uint64_t key_of(Token left, Token right) { return uint64_t{left} << 32U | right; }

// Where one rule may apply. They are sorted only once: a place that is added after the first is
// taken comes of a join just made, and so lies to the left of all that still wait.
class Places {
 public:
  [[nodiscard]] bool empty() const { return places_.empty(); }
  void add(uint32_t at) { places_.push_back(at); }

  uint32_t take_leftmost() {
    if (!std::exchange(is_sorted_, true)) {
      // They come in a few rising runs, which a merge sort is quick on.
      if (!std::ranges::is_sorted(places_)) std::ranges::stable_sort(places_);
      std::ranges::reverse(places_);
    }
    const uint32_t at = places_.back();
    places_.pop_back();
    return at;
  }

 private:
  std::vector<uint32_t> places_;
  bool is_sorted_ = false;
};

}  // namespace

void Merges::add(Token left, Token right, Token result) {
  rules_.emplace(key_of(left, right), Rule{static_cast<uint32_t>(rules_.size()), result});
}

const Merges::Rule* Merges::find(Token left, Token right) const {
  const auto found = rules_.find(key_of(left, right));
  return found == rules_.end() ? nullptr : &found->second;
}

void Merges::apply(std::vector<TokenAt>& word, std::vector<Merge>* made) const {
  struct Neighbours {
    uint32_t before;
    uint32_t after;
  };
  // An index past either end is one that is not below `size`.
  const auto size = static_cast<uint32_t>(word.size());
  std::vector<Neighbours> links(size);
  for (uint32_t at = 0; at < size; ++at) links[at] = {at - 1, at + 1};

  const auto rule_at = [&](uint32_t at) {
    return at < size && links[at].after < size ? find(word[at].token, word[links[at].after].token)
                                               : nullptr;
  };
  std::map<uint32_t, Places> by_rank;
  const auto queue = [&](uint32_t at) {
    if (const Rule* rule = rule_at(at)) by_rank[rule->rank].add(at);
  };
  for (uint32_t at = 0; at < size; ++at) queue(at);

  while (!by_rank.empty()) {
    const auto earliest = by_rank.begin();
    const uint32_t rank = earliest->first;
    const uint32_t at = earliest->second.take_leftmost();  // In "aaa" the left pair wins.
    if (earliest->second.empty()) by_rank.erase(earliest);
    const Rule* const rule = rule_at(at);
    if (rule == nullptr || rule->rank != rank) continue;  // A neighbour has changed.
    const uint32_t taken = links[at].after;
    if (made != nullptr)
      made->push_back({rank + 1, word[at].token, word[taken].token, rule->result, word[at].offset});
    word[at].token = rule->result;
    word[taken].token = kJoined;
    links[at].after = links[taken].after;
    if (links[at].after < size) links[links[at].after].before = at;
    queue(at);
    queue(links[at].before);
  }
  std::erase_if(word, [](const TokenAt& each) { return each.token == kJoined; });
}

}  // namespace tokenstep
