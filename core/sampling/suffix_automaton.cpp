#include "sampling/suffix_automaton.h"

#include <algorithm>
#include <utility>

namespace tokenstep {

std::vector<SuffixAutomaton::Edge>::iterator SuffixAutomaton::place_of(uint32_t state,
                                                                       Token token) {
  return std::ranges::lower_bound(states_[state].edges, token, {}, &Edge::token);
}

uint32_t SuffixAutomaton::after(uint32_t state, Token token) {
  const auto edge = place_of(state, token);
  return edge != states_[state].edges.end() && edge->token == token ? edge->to : kNone;
}

void SuffixAutomaton::redirect(uint32_t state, Token token, uint32_t from, uint32_t to) {
  for (; state != kNone && after(state, token) == from; state = states_[state].link) {
    place_of(state, token)->to = to;
  }
}

// Two jumps of one size make a longer one.
void SuffixAutomaton::attach(uint32_t state, uint32_t link) {
  const State& parent = states_[link];
  const State& landing = states_[parent.jump];
  const bool is_pair = parent.depth - landing.depth == landing.depth - states_[landing.jump].depth;
  states_[state].link = link;
  states_[state].jump = is_pair ? landing.jump : link;
  states_[state].depth = parent.depth + 1;
}

void SuffixAutomaton::append(Token token) {
  uint32_t at = whole();
  const auto added = static_cast<uint32_t>(states_.size());
  states_.push_back({.length = states_[at].length + 1});
  for (; at != kNone && after(at, token) == kNone; at = states_[at].link) {
    states_[at].edges.insert(place_of(at, token), {token, added});
  }
  uint32_t link = at == kNone ? 0 : after(at, token);
  uint32_t split = kNone;
  // Only the shorter runs of that state end here too, so they get a state of their own.
  if (at != kNone && states_[link].length != states_[at].length + 1) {
    split = std::exchange(link, added + 1);
    State shorter = states_[split];
    shorter.length = states_[at].length + 1;
    states_.push_back(std::move(shorter));
    redirect(at, token, split, link);
    states_[split].link = link;
  }
  attach(added, link);
  appends_.push_back({token, added, split});
}

void SuffixAutomaton::remove_last() {
  const auto [token, added, split] = appends_.back();
  appends_.pop_back();
  if (split != kNone) states_[split].link = states_[added + 1].link;
  uint32_t at = whole();
  for (; at != kNone && after(at, token) == added; at = states_[at].link) {
    states_[at].edges.erase(place_of(at, token));
  }
  if (split != kNone) redirect(at, token, added + 1, split);
  states_.resize(added);
}

// The links lead through the text's endings, longest first. Each has the edges of those before it.
std::vector<uint32_t> SuffixAutomaton::repeats(size_t vocabulary) const {
  std::vector<uint32_t> lengths(vocabulary);
  size_t found = 0;
  for (uint32_t at = whole(); at != kNone;) {
    const State& state = states_[at];
    if (state.edges.size() > found) {
      for (const Edge& edge : state.edges) {
        lengths[edge.token] = std::max(lengths[edge.token], state.length + 1);
      }
      found = state.edges.size();
    }
    at = at != 0 && states_[state.jump].edges.size() == found ? state.jump : state.link;
  }
  return lengths;
}

}  // namespace tokenstep
