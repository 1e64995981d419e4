#include "training/examiner.h"

#include "base/portable_math.h"
#include "sampling/distribution.h"
#include "sampling/draw.h"
#include "training/loss.h"

namespace tokenstep {
namespace {

constexpr size_t kSeenTokens = 3072;
constexpr size_t kUnseenTokens = 8192;
constexpr size_t kSampleLength = 80;
constexpr size_t kProbeLength = 11;

CountModel interpolated(const CountModel& counts, size_t context) {
  return counts.with({.context = context, .is_interpolated = true});
}

std::vector<double> chances_after(Predictor& predictor, std::span<const Token> text) {
  const Logits logits = widened(predictor.logits(text));
  return probabilities_by_id(initial_distribution(logits), logits.size());
}

}  // namespace

Examiner::Examiner(std::span<const Token> text, size_t seen, const Model& model,
                   const kernels::Kernels& kernels, uint64_t seed)
    : model_(model),
      kernels_(kernels),
      seed_(seed),
      window_(model.shape.window),
      first_scored_(window_ / 2),
      seen_(passages_in(text.first(seen), kSeenTokens)),
      unseen_(passages_in(text.subspan(seen - first_scored_ - 1), kUnseenTokens)),
      reader_(model, kernels) {}

Examiner::Passages Examiner::passages_in(std::span<const Token> text, size_t tokens) const {
  const size_t scored = window_ - first_scored_;
  const uint64_t room = (text.size() - first_scored_ - 1) / scored;
  const uint64_t count = std::min<uint64_t>(room, tokens / scored);
  Passages passages;
  for (uint64_t i = 0; i < count; ++i)
    passages.push_back(text.subspan(static_cast<size_t>(i * room / count) * scored, window_ + 1));
  return passages;
}

double Examiner::bits_for_each_nat(const Passages& passages) const {
  return 1 / (portable::kLn2 * static_cast<double>(passages.size() * (window_ - first_scored_)));
}

void Examiner::add_baselines(Pieces& pieces, const CountModel& counts, Curve& curve) {
  curve.guessing = portable::log(static_cast<double>(model_.tokenizer->size())) / portable::kLn2;
  curve.counts.resize(kLongestContext + 1);
  for (const std::span<const Token> passage : unseen_) {
    pieces.emplace_back([this, counts, passage, &curve] {
      for (size_t i = first_scored_ + 1; i < passage.size(); ++i) {
        for (size_t context = 0; context <= kLongestContext; ++context) {
          const double chance =
              interpolated(counts, context).probability(passage.first(i), passage[i]);
          curve.counts[context] -= portable::log(chance) * bits_for_each_nat(unseen_);
        }
        consider_probe(counts, passage.first(i + 1), curve.probe);
      }
    });
  }
}

// For the text's last token. One with no line break about it, and that is no sign, reads best.
void Examiner::consider_probe(const CountModel& counts, std::span<const Token> text, Probe& probe) {
  const Token token = text.back();
  const auto context = text.first(text.size() - 1).last(std::min(kProbeLength, text.size() - 1));
  const Tokenizer& tokenizer = *model_.tokenizer;
  const bool reads_well =
      tokenizer.decode(context).find('\n') == std::string::npos &&
      category_of(single_character(tokenizer.spelling(token)).value_or(0)) == Category::kLetter;
  // Adding one to each count favours a context that the text has often.
  const double sure = counts.with({.context = 5, .added = 1}).probability(context, token);
  const double hard = 1 - interpolated(counts, 1).probability(context, token);
  const double merit = (reads_well ? 1 : 0) + sure * hard;
  if (merit <= probe_merit_) return;
  probe_merit_ = merit;
  probe = {{context.begin(), context.end()}, token};
}

void Examiner::add_loss(Pieces& pieces, const Passages& passages, double& bits) {
  const auto read = [this, &passages, &bits](std::span<const Token> passage, size_t first) {
    std::span<const float> logits = reader_.read(passage.first(window_), first, first_scored_);
    const size_t vocabulary = model_.tokenizer->size();
    std::vector<float> powers(kernels::pad_to_tile(vocabulary));
    for (size_t i = std::max(first, first_scored_); !logits.empty(); ++i) {
      const double loss =
          softmax_loss(kernels_, powers, logits.first(vocabulary), passage[i + 1]).loss;
      bits += loss * bits_for_each_nat(passages);
      logits = logits.subspan(vocabulary);
    }
  };
  for (const std::span<const Token> passage : passages) {
    for (size_t first = 0; first < window_; first += WindowReader::kStride)
      pieces.emplace_back([=] { read(passage, first); });
  }
}

void Examiner::add_checkpoint(Pieces& pieces, const Probe& probe, Checkpoint& checkpoint) {
  add_loss(pieces, seen_, checkpoint.seen);
  add_loss(pieces, unseen_, checkpoint.unseen);
  pieces.emplace_back([this, &probe, &checkpoint] {
    predictor_.emplace(model_, kernels_);
    checkpoint.chance = chances_after(*predictor_, probe.context)[probe.token];
  });
  pieces.insert(pieces.end(), kSampleLength, [this, &sample = checkpoint.sample] {
    const double u = RandomStream(seed_, sample.size()).next();
    sample.push_back(draw(chances_after(*predictor_, sample), u).id);
  });
}

}  // namespace tokenstep
