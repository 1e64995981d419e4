#include "counting/evidence.h"

#include <algorithm>

namespace tokenstep {
namespace {

// In tokens. Shorter runs than these passages turn up in any text of the language.
struct Lengths {
  size_t margin;
  size_t passage;
};

Lengths lengths_for(const CountModel& model) {
  const bool has_words = model.corpus().tokenizer.unit() == Unit::kWord;
  return has_words ? Lengths{20, 6} : Lengths{60, SuffixIndex::kDeepest};
}

// A space belongs with what is not marked.
void move_space(std::string& from, std::string& to) {
  if (!from.starts_with(' ')) return;
  from.erase(0, 1);
  to += ' ';
}

}  // namespace

Followers followers_of(const CountModel& model, std::span<const Token> text) {
  const SuffixIndex::Matches matches = model.endings(text).back();
  std::vector<SuffixIndex::Follower> all = model.index().followers(matches);
  std::ranges::stable_sort(all, std::greater{}, &SuffixIndex::Follower::times);
  const std::vector<double> probabilities = model.probabilities(text);
  Followers found{matches.depth, model.index().followed(matches)};
  for (const auto [token, times] : all) {
    found.tokens.push_back(token);
    found.times.push_back(times);
    found.probabilities.push_back(probabilities[token]);
  }
  return found;
}

std::vector<TextPlace> places_of(const CountModel& model, std::span<const Token> text, Token token,
                                 size_t most) {
  const Corpus& corpus = model.corpus();
  const SuffixIndex::Matches ending = model.endings(text).back();
  const auto all = model.index().positions(model.index().narrowed(ending, token));
  std::vector<uint32_t> first(std::min(most, all.size()));
  std::ranges::partial_sort_copy(all, first);
  const size_t margin = lengths_for(model).margin;
  std::vector<TextPlace> places;
  for (const size_t start : first) {
    const size_t at = start + ending.depth;
    TextPlace place{corpus.passage(start - std::min(start, margin), start),
                    corpus.passage(start, at), corpus.passage(at, at + 1),
                    corpus.passage(at + 1, std::min(at + 1 + margin, corpus.tokens.size()))};
    if (corpus.tokenizer.drops_spaces()) move_space(place.context, place.before);
    places.push_back(std::move(place));
  }
  return places;
}

Copied copied_in(const CountModel& model, std::span<const Token> written) {
  Copied copied{lengths_for(model).passage, std::vector<uint8_t>(written.size()), 0};
  for (size_t start = 0; start + copied.passage <= written.size(); ++start) {
    if (model.index().find(written.subspan(start, copied.passage)).size() > 0)
      std::ranges::fill(std::span(copied.marks).subspan(start, copied.passage), 1);
  }
  const auto marked = static_cast<double>(std::ranges::count(copied.marks, 1));
  if (!written.empty()) copied.share = marked / static_cast<double>(written.size());
  return copied;
}

}  // namespace tokenstep
