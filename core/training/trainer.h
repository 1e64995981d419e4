#pragma once

#include "gguf/byte_reader.h"
#include "gguf/writer.h"
#include "training/backward.h"
#include "training/batches.h"
#include "training/examiner.h"
#include "training/optimizer.h"
#include "training/schedule.h"

namespace tokenstep {

// What a slice of training has completed.
enum class Progress : uint8_t { kPiece, kStep, kCheckpoint };

// Trains a character-level Llama on all of a text but its last tenth. Between any two slices it is
// as it was after its last whole step, and no bit depends on how it was sliced, saved or restored.
class Trainer {
 public:
  Trainer(Corpus corpus, const TrainSettings& settings,
          const kernels::Kernels& kernels = kernels::fastest());
  Trainer(const Trainer&) = delete;
  Trainer& operator=(const Trainer&) = delete;

  // Counts the text and makes the first weights, a few milliseconds to a call. The rest needs it to
  // have returned true.
  bool prepare();
  // Works for a few milliseconds. Step 0 is the first checkpoint, and no step is the last.
  Progress advance();

  [[nodiscard]] size_t step() const { return curve_.losses.size(); }
  [[nodiscard]] size_t weights() const { return parameters_.count; }
  [[nodiscard]] const Curve& curve() const { return curve_; }
  [[nodiscard]] const Tokenizer& tokenizer() const { return *model_.tokenizer; }
  // The best step on unseen text, if it has since got clearly worse there, and better on seen text.
  // A later round is judged only at its end, since its higher rate raises the loss for a while.
  [[nodiscard]] std::optional<size_t> overfits_after() const;
  // Valid until the next slice.
  [[nodiscard]] gguf::Writer model() const;

  // What `restore` needs is these pieces in a row, up to the first that is empty.
  [[nodiscard]] std::vector<uint8_t> save(size_t piece) const;
  // Throws InputError, and changes nothing, unless this very training saved it.
  void restore(Bytes saved);

  // For checks: a window of a step's batch, and the last batch's gradients as a model's file.
  std::span<const Token> window(size_t step, size_t row) { return batches_.window(step, row); }
  [[nodiscard]] gguf::Writer gradients() const;

 private:
  void plan_step();
  void add_packing(std::span<const float> weights);
  void add_window(size_t row);
  // Makes so many calls, and says whether that was all.
  bool work(size_t pieces);
  Progress commit();

  TrainSettings settings_;
  const kernels::Kernels& kernels_;
  std::vector<Token> text_;
  size_t seen_;  // How many of its tokens the model learns from.
  uint64_t identity_;
  std::shared_ptr<IndexedCorpus> counted_;  // Until it is prepared.
  Token rarest_ = 0;

  Parameters parameters_;
  Model model_;
  WindowReader reader_;
  Backward backward_;
  Optimizer optimizer_;
  Batches batches_;
  Examiner examiner_;
  Curve curve_;

  // The step under way.
  Pieces pieces_;
  size_t done_ = 0;
  bool is_packed_ = false;
  std::span<const Token> window_;
  double nats_ = 0;
  std::optional<Checkpoint> checkpoint_;
};

// Makes a trainer from a text that arrives in pieces of whole characters.
class TrainerLoader {
 public:
  TrainerLoader(const TrainSettings& settings, size_t length);

  void feed(std::u16string piece);
  // Gives the trainer, prepared, after a number of brief calls. Throws InputError if the text is
  // too short.
  std::unique_ptr<Trainer> finish();

 private:
  TrainSettings settings_;
  CorpusReader reader_;
  std::unique_ptr<Trainer> trainer_;
};

}  // namespace tokenstep
