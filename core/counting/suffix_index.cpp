#include "counting/suffix_index.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace tokenstep {
namespace {

constexpr size_t kPassedAtATime = 1U << 19U;
// Matches of more than this part of the text are sorted beforehand, so that no step waits long.
constexpr size_t kLargePart = 256;
constexpr size_t kLeastLarge = 1024;

}  // namespace

SuffixIndex::SuffixIndex(std::span<const Token> text, size_t vocabulary)
    : text_(text), starts_(vocabulary + 1) {
  positions_.reserve(text.size());
  deepened_.reserve(text.size());
}

bool SuffixIndex::build() {
  const size_t length = text_.size();
  const auto add_large = [&](Matches matches) {
    for (const auto [token, times] : followers(matches)) {
      if (times > std::max(kLeastLarge, length / kLargePart) && matches.depth + 1 < kDeepest)
        large_.push_back(narrowed(matches, token));
    }
  };
  if (passed_ < length) {
    const size_t end = std::min(length, passed_ + kPassedAtATime);
    for (size_t i = std::exchange(passed_, end); i < end; ++i) ++starts_[text_[i] + 1];
    positions_.resize(end);
    deepened_.resize(end);
    if (end < length) return false;
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    next_free_ = starts_;
    return false;
  }
  if (passed_ < 2 * length) {
    const size_t end = std::min(length, passed_ - length + kPassedAtATime);
    for (size_t i = std::exchange(passed_, length + end) - length; i < end; ++i)
      positions_[next_free_[text_[i]]++] = static_cast<uint32_t>(i);
    if (end == length) add_large(find({}));
    return false;
  }
  if (large_.empty()) return true;
  const Matches matches = large_.back();
  large_.pop_back();
  add_large(matches);
  return false;
}

void SuffixIndex::deepen(Matches matches) {
  const auto [begin, end, depth] = matches;
  if (depth == 0 || matches.size() < 2 || deepened_[begin] >= depth) return;
  const std::span<uint32_t> positions = std::span(positions_).subspan(begin, matches.size());
  // The text is read once, since that is what waits for memory.
  std::vector<std::pair<uint32_t, uint32_t>> keyed(positions.size());
  for (size_t i = 0; i < keyed.size(); ++i) keyed[i] = {key(positions[i], depth), positions[i]};
  if (positions.size() < starts_.size() / 4) {
    std::ranges::sort(keyed);
    for (size_t i = 0; i < keyed.size(); ++i) positions[i] = keyed[i].second;
  } else {
    std::vector<uint32_t> next(starts_.size() + 1);
    for (const auto& [own_key, position] : keyed) ++next[own_key + 1];
    std::partial_sum(next.begin(), next.end(), next.begin());
    for (const auto& [own_key, position] : keyed) positions[next[own_key]++] = position;
  }
  deepened_[begin] = static_cast<uint8_t>(depth);
}

// Strides double from the beginning, since most followers are rare.
uint32_t SuffixIndex::end_of_key(Matches matches, uint32_t wanted) const {
  const auto is_within = [&](uint32_t position) { return key(position, matches.depth) <= wanted; };
  const std::span<const uint32_t> all = positions(matches);
  size_t reach = 1;
  while (reach < all.size() && is_within(all[reach])) reach *= 2;
  const auto near = all.first(std::min(reach, all.size())).subspan(reach / 2);
  const auto within = std::ranges::partition_point(near, is_within) - near.begin();
  return matches.begin + static_cast<uint32_t>(reach / 2) + static_cast<uint32_t>(within);
}

SuffixIndex::Matches SuffixIndex::narrowed(Matches matches, Token next) {
  if (matches.depth == 0) return {starts_[next], starts_[next + 1], 1};
  deepen(matches);
  matches.begin = end_of_key(matches, next);
  return {matches.begin, end_of_key(matches, next + 1), matches.depth + 1};
}

SuffixIndex::Matches SuffixIndex::find(std::span<const Token> run) {
  Matches matches{0, static_cast<uint32_t>(text_.size()), 0};
  for (const Token token : run) matches = narrowed(matches, token);
  return matches;
}

uint32_t SuffixIndex::followed(Matches matches) {
  deepen(matches);
  return matches.end - end_of_key(matches, 0);
}

size_t SuffixIndex::kinds(Matches matches) {
  if (matches.size() < kLeastLarge) return followers(matches).size();
  size_t& known = kinds_[{matches.begin, matches.depth}];
  if (known == 0) known = followers(matches).size();
  return known;
}

std::vector<SuffixIndex::Follower> SuffixIndex::followers(Matches matches) {
  std::vector<Follower> all;
  if (matches.depth == 0) {
    for (Token token = 0; token + 1 < starts_.size(); ++token) {
      const uint32_t times = starts_[token + 1] - starts_[token];
      if (times > 0) all.push_back({token, times});
    }
    return all;
  }
  matches.begin = matches.end - followed(matches);
  while (matches.size() > 0) {
    const uint32_t next = key(positions_[matches.begin], matches.depth);
    const uint32_t end = end_of_key(matches, next);
    all.push_back({next - 1, end - std::exchange(matches.begin, end)});
  }
  return all;
}

}  // namespace tokenstep
