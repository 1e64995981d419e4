#include "decoding/beam_search.h"

#include <algorithm>

#include "base/error.h"
#include "sampling/distribution.h"

namespace tokenstep {
namespace {

constexpr double kWidestBeam = 8;
constexpr double kLongestSearch = 1000;

struct Offer {
  BeamNode node;
  std::optional<size_t> index;  // Of a node that is there already.
};

void note_best(std::vector<double>& heard, std::span<const float> logits, size_t most) {
  const Distribution next = initial_distribution(std::vector<double>(logits.begin(), logits.end()));
  const double total = log_total(next);
  const auto best = std::span(next).first(std::min(most, next.size()));
  heard.push_back(static_cast<double>(best.size()));
  for (const Candidate& candidate : best) {
    heard.push_back(candidate.id);
    heard.push_back(candidate.logit - total);
  }
}

// The best offers become the beams, and as many again are noted as having missed.
void keep_best(BeamSearch& search, std::vector<Offer>& offers, size_t kept) {
  std::ranges::stable_sort(offers, std::greater{},
                           [](const Offer& offer) { return offer.node.score; });
  search.beams.clear();
  for (size_t rank = 0; rank < std::min(2 * kept, offers.size()); ++rank) {
    auto& [node, index] = offers[rank];
    node.is_kept = rank < kept;
    if (node.is_kept) search.beams.push_back(index.value_or(search.nodes.size()));
    if (!index) search.nodes.push_back(node);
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
                       double count, std::span<const Token> ends, BeamProgress& progress) {
  require_whole("width", width, 1, kWidestBeam);
  require_whole("count", count, 1, kLongestSearch);
  const auto kept = static_cast<size_t>(width);

  BeamSearch search;
  std::vector<Offer> offers;
  size_t read = 0;
  const auto hear = [&] { return progress.heard.at(read++); };
  // Offers the best ways to continue a beam, or returns false.
  const auto extend = [&](std::optional<size_t> beam) {
    if (read == progress.heard.size()) {
      if (progress.passes_left == 0) return false;
      --progress.passes_left;
      std::vector<Token> text(prompt.begin(), prompt.end());
      std::ranges::copy(continuation(search, beam), std::back_inserter(text));
      note_best(progress.heard, next_logits(text), 2 * kept);
    }
    const double score = beam ? search.nodes[*beam].score : 0;
    for (auto left = static_cast<size_t>(hear()); left > 0; --left) {
      const auto token = static_cast<Token>(hear());
      offers.push_back({{beam, token, score + hear(), false}});
    }
    return true;
  };

  for (size_t step = 0; step < static_cast<size_t>(count); ++step) {
    offers.clear();
    if (step == 0 && !extend(std::nullopt)) return {.is_finished = false};
    for (const size_t beam : search.beams) {
      if (std::ranges::count(ends, search.nodes[beam].token) > 0) {
        offers.push_back({search.nodes[beam], beam});
      } else if (!extend(beam)) {
        return {.is_finished = false};
      }
    }
    keep_best(search, offers, kept);
  }
  return search;
}

}  // namespace tokenstep
