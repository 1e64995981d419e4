#include "decoding/speculation.h"

#include "sampling/draw.h"

namespace tokenstep {
namespace {

using Chances = std::vector<double>;

// max(0, p - q), scaled to sum to 1: what the draft offers too seldom.
Chances remainder_of(const Chances& p, const Chances& q) {
  Chances rest(p.size());
  double total = 0;
  for (size_t id = 0; id < p.size(); ++id) total += rest[id] = std::max(0.0, p[id] - q[id]);
  if (total == 0) return p;  // They differ by rounding alone.
  for (double& chance : rest) chance /= total;
  return rest;
}

// Carries `run` on by the draft's own draws, and returns the distribution of each.
std::vector<Chances> propose(const NextLogits& draft, Continuation& run, size_t most) {
  std::vector<Chances> all;
  while (all.size() < most && !run.has_ended()) {
    try {
      all.push_back(run.chances(draft(run.text())));
    } catch (const NothingLeft&) {
      break;  // The target may never go this way.
    }
    run.append(draw(all.back(), run.u(ChildStream::kProposals)).id);
  }
  return all;
}

Round play_round(const LogitsFrom& target, const NextLogits& draft, Continuation& run,
                 size_t lookahead, size_t room) {
  const Continuation::Mark start = run.mark();
  const std::vector<Chances> qs = propose(draft, run, std::min(lookahead, room));
  const LogitRows checked = target(run.text(), start.length);
  const auto target_chances = [&] {
    return run.chances(checked.rows[run.text().size() - start.length]);
  };

  Round round{.passes = checked.passes};
  for (const Token token : run.drawn().last(qs.size())) {
    round.proposals.push_back({token, qs[round.proposals.size()][token]});
  }
  run.rewind(start);
  Chances last;
  for (auto& [token, q, p, u] : round.proposals) {
    const Chances chances = target_chances();
    p = chances[token];
    u = run.u(ChildStream::kAcceptance);
    if (*u >= *p / q) {
      last = remainder_of(chances, qs[round.accepted]);
      break;
    }
    run.append(token);
    ++round.accepted;
  }
  if (round.accepted == room || run.has_ended()) return round;
  if (last.empty()) last = target_chances();
  const Token own = draw(last, run.u()).id;
  round.own = {own, last[own]};
  run.append(own);
  return round;
}

}  // namespace

Speculator::Speculator(LogitsFrom target, NextLogits draft, Continuation run, double count,
                       double lookahead)
    : target_(std::move(target)),
      draft_(std::move(draft)),
      run_(std::move(run)),
      count_(checked_whole("count", count, 0, kLongestRun)),
      lookahead_(checked_whole("lookahead", lookahead, 1, 16)) {}

Speculation Speculator::advance(size_t rounds) {
  Speculation slice;
  while (!is_over() && slice.rounds.size() < rounds) {
    slice.rounds.push_back(
        play_round(target_, draft_, run_, lookahead_, count_ - run_.drawn().size()));
  }
  if (is_over()) slice.generation = run_.result();
  return slice;
}

}  // namespace tokenstep
