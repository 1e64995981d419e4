#include "training/trainer.h"

#include "base/error.h"
#include "base/portable_math.h"
#include "training/model_file.h"
#include "training/saved_training.h"

namespace tokenstep {
namespace {

constexpr size_t kParts = 10;  // The last is held out.
constexpr size_t kMostCharacters = 1U << 15U;
// A piece costs about as much as one stride of the forward pass.
constexpr size_t kWeightsInSlice = 2'000'000;

std::u32string characters_in(const Tokenizer& tokenizer) {
  std::u32string characters;
  for (Token id = 0; id < tokenizer.size(); ++id)
    characters += single_character(tokenizer.spelling(id)).value_or(0);
  return characters;
}

}  // namespace

Trainer::Trainer(Corpus corpus, const TrainSettings& settings, const kernels::Kernels& kernels)
    : settings_(settings),
      kernels_(kernels),
      text_(corpus.tokens),
      seen_(text_.size() - text_.size() / kParts),
      identity_(identity_of(settings, characters_in(corpus.tokenizer), text_)),
      counted_(std::make_shared<IndexedCorpus>(std::move(corpus), seen_)),
      parameters_(counted_->corpus.tokenizer.size(), settings.width, settings.layers,
                  settings.window),
      model_(parameters_.empty_model(characters_in(counted_->corpus.tokenizer))),
      reader_(model_, kernels),
      backward_(parameters_, kernels),
      optimizer_(parameters_, kernels),
      batches_(std::span(text_).first(seen_), settings.window, settings.seed),
      examiner_(text_, seen_, model_, kernels, settings.seed) {}

bool Trainer::work(size_t pieces) {
  const size_t end = std::min(pieces_.size(), done_ + pieces);
  while (done_ < end) pieces_[done_++]();
  if (done_ < pieces_.size()) return false;
  pieces_.clear();
  done_ = 0;
  return true;
}

bool Trainer::prepare() {
  if (!counted_) return true;
  if (!pieces_.empty()) {
    if (work(1)) counted_.reset();
  } else if (counted_->index.build()) {
    const CountModel counts(counted_, {});
    const std::vector<double> shares = counts.probabilities({});
    rarest_ = static_cast<Token>(std::ranges::min_element(shares) - shares.begin());
    examiner_.add_baselines(pieces_, counts, curve_);
    optimizer_.add_start(pieces_, settings_.seed);
    backward_.add_start(pieces_);
  }
  return false;
}

void Trainer::add_packing(std::span<const float> weights) {
  pieces_.emplace_back([this, weights] { parameters_.pack_ends(kernels_, model_, weights); });
  for (size_t layer = 0; layer < settings_.layers; ++layer)
    pieces_.emplace_back([=, this] { parameters_.pack_layer(kernels_, model_, layer, weights); });
}

void Trainer::add_window(size_t row) {
  const size_t length = settings_.window;
  for (size_t first = 0; first < length; first += WindowReader::kStride) {
    pieces_.emplace_back([=, this] {
      window_ = batches_.window(step() + 1, row);
      const auto logits = reader_.read(window_.first(length), first, 0, &backward_.tape());
      const auto targets = window_.subspan(first + 1, logits.size() / tokenizer().size());
      nats_ += backward_.through_output(logits, targets, first);
    });
  }
  pieces_.emplace_back([this] { backward_.through_final_norm(); });
  for (size_t layer = settings_.layers; layer-- > 0;) {
    pieces_.emplace_back([this, layer] { backward_.through_mlp(layer); });
    pieces_.emplace_back([this, layer] { backward_.through_attention(layer); });
  }
  pieces_.emplace_back([this, length] { backward_.through_embedding(window_.first(length)); });
}

void Trainer::plan_step() {
  const std::span<const float> weights = optimizer_.state().weights;
  const size_t next = curve_.checkpoints.empty() ? 0 : step() + 1;
  if (!std::exchange(is_packed_, true)) add_packing(weights);
  if (next > 0) {
    nats_ = 0;
    backward_.start_batch(weights, kWindowsInBatch * settings_.window);
    for (size_t row = 0; row < kWindowsInBatch; ++row) add_window(row);
    optimizer_.add_update(pieces_, backward_.gradients(), next, rate_at(next, settings_));
    add_packing(optimizer_.next_weights());
  }
  checkpoint_.reset();
  if (is_checkpoint(next, settings_))
    examiner_.add_checkpoint(pieces_, curve_.probe, checkpoint_.emplace(Checkpoint{next}));
}

Progress Trainer::commit() {
  if (!curve_.checkpoints.empty()) {
    optimizer_.commit();
    const auto tokens = static_cast<double>(kWindowsInBatch * settings_.window);
    curve_.losses.push_back(static_cast<float>(nats_ / tokens / portable::kLn2));
  }
  if (!checkpoint_) return Progress::kStep;
  curve_.checkpoints.push_back(std::move(*checkpoint_));
  return Progress::kCheckpoint;
}

Progress Trainer::advance() {
  if (pieces_.empty()) plan_step();
  const size_t cost = parameters_.count * std::max<size_t>(1, settings_.window / 64);
  return work(std::clamp<size_t>(kWeightsInSlice / cost, 1, 64)) ? commit() : Progress::kPiece;
}

std::optional<size_t> Trainer::overfits_after() const {
  constexpr double kClearly = 0.1;
  if (curve_.checkpoints.empty()) return std::nullopt;
  const Checkpoint& last = curve_.checkpoints.back();
  if (is_within_later_round(last.step, settings_)) return std::nullopt;
  const Checkpoint& best = *std::ranges::min_element(curve_.checkpoints, {}, &Checkpoint::unseen);
  const bool overfits = last.unseen > best.unseen + kClearly && last.seen < best.seen;
  return overfits ? std::optional(best.step) : std::nullopt;
}

gguf::Writer Trainer::model() const {
  return model_file(parameters_, optimizer_.state().weights, tokenizer(), rarest_,
                    "Trained to step " + std::to_string(step()));
}

gguf::Writer Trainer::gradients() const {
  return model_file(parameters_, backward_.gradients(), tokenizer(), rarest_, "Gradients");
}

std::vector<uint8_t> Trainer::save(size_t piece) const {
  return saved_piece(piece, identity_, optimizer_.state(), curve_);
}

void Trainer::restore(Bytes saved) {
  restore_training(saved, identity_, optimizer_.state(), curve_);
  pieces_.clear();
  done_ = 0;
  is_packed_ = false;
}

TrainerLoader::TrainerLoader(const TrainSettings& settings, size_t length)
    : settings_(settings), reader_(Unit::kCharacter, length) {
  // It stands in for an empty prompt, and llama.cpp looks for it.
  reader_.id_of("\n");
}

void TrainerLoader::feed(std::u16string piece) {
  // A GGUF file spells the space so.
  std::ranges::replace(piece, u'\u2581', u' ');
  reader_.feed(piece);
}

std::unique_ptr<Trainer> TrainerLoader::finish() {
  if (trainer_) return trainer_->prepare() ? std::move(trainer_) : nullptr;
  if (std::optional<Corpus> corpus = reader_.finish()) {
    const size_t least = kParts * settings_.window;
    if (corpus->tokens.size() < least)
      throw InputError(Message("tooShortToTrain", corpus->tokens.size(), least).about("text"));
    if (corpus->tokenizer.size() > kMostCharacters)
      throw InputError(Message("tooManyTokens", kMostCharacters).about("text"));
    trainer_ = std::make_unique<Trainer>(std::move(*corpus), settings_);
  }
  return nullptr;
}

}  // namespace tokenstep
