#include "text/merges.h"

#include <algorithm>
#include <limits>
#include <map>

namespace tokenstep {
namespace {

constexpr Token kJoined = std::numeric_limits<Token>::max();  // To the token before it.

uint64_t key_of(Token left, Token right) { return uint64_t{left} << 32U | right; }

}  // namespace

void Merges::add(Token left, Token right, Token result) {
  rules_.emplace(key_of(left, right), Rule{static_cast<uint32_t>(rules_.size()), result});
}

const Merges::Rule* Merges::find(Token left, Token right) const {
  const auto found = rules_.find(key_of(left, right));
  return found == rules_.end() ? nullptr : &found->second;
}

void Merges::apply(std::vector<Placed>& word) const {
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
  std::map<uint32_t, std::vector<uint32_t>> places_by_rank;
  const auto queue = [&](uint32_t at) {
    if (const Rule* rule = rule_at(at)) places_by_rank[rule->rank].push_back(at);
  };
  for (uint32_t at = 0; at < size; ++at) queue(at);

  while (!places_by_rank.empty()) {
    auto earliest = places_by_rank.extract(places_by_rank.begin());
    std::vector<uint32_t>& places = earliest.mapped();
    // In "aaa" the left pair wins. Places come in a few rising runs, which a merge sort is quick
    // on.
    if (!std::ranges::is_sorted(places)) std::ranges::stable_sort(places);
    for (const uint32_t at : places) {
      const Rule* const rule = rule_at(at);
      if (rule == nullptr || rule->rank != earliest.key()) continue;  // A neighbour has changed.
      const uint32_t taken = links[at].after;
      word[at].token = rule->result;
      word[taken].token = kJoined;
      links[at].after = links[taken].after;
      if (links[at].after < size) links[links[at].after].before = at;
      queue(links[at].before);
      queue(at);
    }
  }
  std::erase_if(word, [](const Placed& each) { return each.token == kJoined; });
}

}  // namespace tokenstep
