#include "counting/count_model.h"

#include "base/error.h"
#include "base/portable_math.h"

namespace tokenstep {
namespace {

constexpr double kMostAdded = 1e6;

}  // namespace

Unit read_unit(const Given& unit) {
  if (unit.type == Given::Type::kText && unit.text == u"character") return Unit::kCharacter;
  if (unit.type == Given::Type::kText && unit.text == u"word") return Unit::kWord;
  refuse("unit", Message("eitherOf", as_typed("character"), as_typed("word")), unit.described());
}

CountSettings read_count_settings(const Given& context, const Given& smoothing) {
  CountSettings settings{.context = context.as_whole("context", 0, kLongestContext)};
  if (smoothing.type == Given::Type::kText && smoothing.text == u"interpolated") {
    settings.is_interpolated = true;
  } else if (smoothing.type == Given::Type::kNumber && smoothing.number >= 0 &&
             smoothing.number <= kMostAdded) {
    settings.added = std::abs(smoothing.number);
  } else {
    refuse("smoothing",
           Message("eitherOf", Message("fromTo", 0, kMostAdded), as_typed("interpolated")),
           smoothing.described());
  }
  return settings;
}

std::string CountModel::name() const {
  return std::string(corpus().tokenizer.unit() == Unit::kWord ? "word" : "character") +
         " counts, context " + spell(static_cast<double>(settings_.context)) + ", smoothing " +
         (settings_.is_interpolated ? "interpolated" : spell(settings_.added));
}

std::vector<SuffixIndex::Matches> CountModel::endings(std::span<const Token> text) const {
  std::vector<SuffixIndex::Matches> all;
  for (size_t length = 0; length <= std::min(settings_.context, text.size()); ++length) {
    const SuffixIndex::Matches matches = index().find(text.last(length));
    if (index().followed(matches) == 0) break;
    all.push_back(matches);
  }
  return all;
}

// (c + k) / (C + kV) after the longest ending. Or Witten and Bell's (c + Tp) / (C + T) after each
// ending in turn, where T different tokens follow it, and p is what the one before gave.
std::vector<double> CountModel::smoothed(std::span<const Token> text, size_t wanted,
                                         const auto& times_after) const {
  const auto vocabulary = static_cast<double>(corpus().tokenizer.size());
  const std::vector<SuffixIndex::Matches> all = endings(text);
  std::vector<double> chances(wanted, 1 / vocabulary);
  for (const auto matches : std::span(all).last(settings_.is_interpolated ? all.size() : 1)) {
    std::vector<double> times(wanted);
    times_after(times, matches);
    const double total = index().followed(matches);
    const auto kinds = static_cast<double>(settings_.is_interpolated ? index().kinds(matches) : 0);
    for (size_t i = 0; i < wanted; ++i) {
      chances[i] = settings_.is_interpolated
                       ? (times[i] + kinds * chances[i]) / (total + kinds)
                       : (times[i] + settings_.added) / (total + settings_.added * vocabulary);
    }
  }
  return chances;
}

std::vector<double> CountModel::probabilities(std::span<const Token> text) const {
  return smoothed(text, corpus().tokenizer.size(), [this](auto& by_id, auto matches) {
    for (const auto [token, times] : index().followers(matches)) by_id[token] = times;
  });
}

double CountModel::probability(std::span<const Token> text, Token token) const {
  return smoothed(text, 1, [&](auto& only, auto matches) {
    only[0] = index().narrowed(matches, token).size();
  })[0];
}

Logits CountModel::logits(std::span<const Token> text) const {
  Logits logits = probabilities(text);
  for (double& each : logits) each = portable::log(each);
  return logits;
}

std::unique_ptr<CountModel> Counter::finish() {
  if (text_) return text_->index.build() ? std::make_unique<CountModel>(text_, settings_) : nullptr;
  if (std::optional<Corpus> corpus = reader_.finish()) {
    const size_t length = corpus->tokens.size();
    if (length == 0) throw InputError(Message("nothingToCount").about("text"));
    text_ = std::make_shared<IndexedCorpus>(std::move(*corpus), length);
  }
  return nullptr;
}

}  // namespace tokenstep
