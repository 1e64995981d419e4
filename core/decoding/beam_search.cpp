#include "decoding/beam_search.h"

#include <algorithm>

#include "base/error.h"
#include "sampling/distribution.h"

namespace tokenstep {
namespace {

constexpr double kWidestBeam = 8;
constexpr double kLongestSearch = 1000;

// Adds the `most` best ways to continue `parent`.
void extend(std::vector<BeamNode>& offers, std::optional<size_t> parent, double score,
            std::span<const float> logits, size_t most) {
  const Distribution next = initial_distribution(std::vector<double>(logits.begin(), logits.end()));
  const double total = log_total(next);
  for (const Candidate& candidate : std::span(next).first(std::min(most, next.size()))) {
    offers.push_back({parent, candidate.id, score + (candidate.logit - total), false});
  }
}

}  // namespace

std::vector<Token> continuation(const BeamSearch& search, std::optional<size_t> node) {
  std::vector<Token> tokens;
  for (; node; node = search.nodes[*node].parent) tokens.push_back(search.nodes[*node].token);
  std::ranges::reverse(tokens);
  return tokens;
}

BeamSearch beam_search(const NextLogits& next_logits, std::span<const Token> prompt, double width,
                       double count) {
  require_whole("width", width, 1, kWidestBeam);
  require_whole("count", count, 1, kLongestSearch);
  const auto kept = static_cast<size_t>(width);

  BeamSearch search;
  std::vector<Token> text(prompt.begin(), prompt.end());
  for (size_t step = 0; step < static_cast<size_t>(count); ++step) {
    std::vector<BeamNode> offers;
    if (step == 0) extend(offers, std::nullopt, 0, next_logits(prompt), 2 * kept);
    for (const size_t beam : search.beams) {
      text.resize(prompt.size());
      std::ranges::copy(continuation(search, beam), std::back_inserter(text));
      extend(offers, beam, search.nodes[beam].score, next_logits(text), 2 * kept);
    }
    std::ranges::stable_sort(offers, std::greater{}, &BeamNode::score);

    search.beams.clear();
    for (size_t rank = 0; rank < std::min(2 * kept, offers.size()); ++rank) {
      offers[rank].is_kept = rank < kept;
      if (offers[rank].is_kept) search.beams.push_back(search.nodes.size());
      search.nodes.push_back(offers[rank]);
    }
  }
  return search;
}

}  // namespace tokenstep
