// "Don't repeat yourself": lowers a token that would carry on a repeat, the more the longer that
// is.

#include "sampling/ranking.h"
#include "sampling/stage.h"

namespace tokenstep::stages {
namespace {

constexpr size_t kWindow = 64;

// By id: the longest ending of the text that the token has followed before.
std::vector<double> repeat_lengths(std::span<const Token> text, const Tokens& breakers,
                                   size_t vocabulary) {
  std::vector<uint8_t> breaks(vocabulary);
  for (const Token id : breakers) {
    require_whole("Each id in dryBreakers", id, 0, static_cast<double>(vocabulary - 1));
    breaks[id] = 1;
  }
  std::vector<double> lengths(vocabulary);
  for (size_t next = 1; next < text.size(); ++next) {
    size_t length = 0;
    for (; length < next; ++length) {
      const Token token = text[text.size() - 1 - length];
      if (breaks[token] != 0 || token != text[next - 1 - length]) break;
    }
    double& longest = lengths[text[next]];
    if (breaks[text[next]] == 0) longest = std::max(longest, static_cast<double>(length));
  }
  return lengths;
}

Outcome run(Distribution candidates, const Inputs& in, const Context& context) {
  const double multiplier = in.number("dryMultiplier");
  const double base = in.number("dryBase");
  const double allowed = in.number("dryAllowedLength");
  const std::span<const Token> text = context.history.tokens;
  std::vector<double> lengths = repeat_lengths(text.last(std::min(kWindow, text.size())),
                                               in.get<Tokens>("dryBreakers"), context.vocabulary);
  for (auto& [id, logit, probability] : candidates) {
    if (lengths[id] < allowed) continue;
    double penalty = multiplier;
    for (auto over = static_cast<size_t>(lengths[id] - allowed); over > 0; --over) penalty *= base;
    logit = finite_logit(logit - penalty);
  }
  return {softmax(ranked(std::move(candidates))),
          multiplier,
          {{"base", base}, {"allowedLength", allowed}, {"lengths", std::move(lengths)}}};
}

}  // namespace

Stage dry() {
  return {
      .name = "dry",
      .label = "DRY",
      .kind = Kind::kAdjustment,
      .is_optional = true,
      .parameters =
          {
              {
                  .key = "dryMultiplier",
                  .control = "dryMultiplier",
                  .label = "DRY multiplier",
                  .help = "Is subtracted from a token that would carry on a repeat; 0 is off",
                  .limits = kFromZero,
                  .usual = 0.8,
                  .slider = Slider{0, 5, 0.1},
              },
              {
                  .key = "dryBase",
                  .control = "dryBase",
                  .label = "DRY base",
                  .help = "Multiplies that for each further token of the repeat",
                  .limits = {"a finite number, 1 or more", 1},
                  .off = 1.75,
                  .switches_stage_on = false,
              },
              {
                  .key = "dryAllowedLength",
                  .control = "dryAllowedLength",
                  .label = "DRY allowed length",
                  .help = "A repeat of this many tokens is free",
                  .limits = {"a whole number from 1 to 1000", 1, 1000, true},
                  .off = 2,
                  .usual_for_characters = 6,
                  .switches_stage_on = false,
              },
              {
                  .key = "dryBreakers",
                  .control = "dryBreakers",
                  .label = "DRY breakers",
                  .help = "No repeat reaches back past a token that holds one of these texts",
                  .type = Parameter::Type::kTokens,
                  .switches_stage_on = false,
              },
          },
      .run = run,
      .lookback = [](const Inputs& /*in*/) { return double{kWindow}; },
  };
}

}  // namespace tokenstep::stages
