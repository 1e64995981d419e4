#pragma once

#include <memory>

#include "counting/corpus.h"
#include "counting/suffix_index.h"
#include "model/logits.h"
#include "sampling/given.h"

namespace tokenstep {

inline constexpr size_t kLongestContext = 8;

struct CountSettings {
  size_t context = 0;
  double added = 0;  // To every count.
  bool is_interpolated = false;
};

// These throw InputError for what is not allowed.
Unit read_unit(const Given& unit);
CountSettings read_count_settings(const Given& context, const Given& smoothing);

// A corpus with the index of its first `length` tokens, which are those that count.
struct IndexedCorpus {
  IndexedCorpus(Corpus whole, size_t length)
      : corpus(std::move(whole)),
        index(std::span(corpus.tokens).first(length), corpus.tokenizer.size()) {}
  IndexedCorpus(const IndexedCorpus&) = delete;
  IndexedCorpus& operator=(const IndexedCorpus&) = delete;

  Corpus corpus;
  SuffixIndex index;
};

// An n-gram model. Copies share their text.
class CountModel {
 public:
  // The index has been built.
  CountModel(std::shared_ptr<IndexedCorpus> text, CountSettings settings)
      : text_(std::move(text)), settings_(settings) {}

  [[nodiscard]] CountModel with(CountSettings settings) const { return {text_, settings}; }
  [[nodiscard]] const CountSettings& settings() const { return settings_; }
  // Its unit and settings, which with the text decide all of its answers.
  [[nodiscard]] std::string name() const;
  [[nodiscard]] const Corpus& corpus() const { return text_->corpus; }
  [[nodiscard]] SuffixIndex& index() const { return text_->index; }

  // The matches of each ending of a text that some token follows, from the empty one on.
  [[nodiscard]] std::vector<SuffixIndex::Matches> endings(std::span<const Token> text) const;

  [[nodiscard]] std::vector<double> probabilities(std::span<const Token> text) const;
  [[nodiscard]] double probability(std::span<const Token> text, Token token) const;
  [[nodiscard]] Logits logits(std::span<const Token> text) const;

 private:
  // `times_after` writes how often each of the wanted tokens follows an ending.
  std::vector<double> smoothed(std::span<const Token> text, size_t wanted,
                               const auto& times_after) const;

  std::shared_ptr<IndexedCorpus> text_;
  CountSettings settings_;
};

// Makes a count model from a text that arrives in pieces of whole characters.
class Counter {
 public:
  Counter(Unit unit, CountSettings settings, size_t length)
      : reader_(unit, length), settings_(settings) {}

  void feed(std::u16string_view piece) { reader_.feed(piece); }
  // Gives the model after a number of brief calls.
  std::unique_ptr<CountModel> finish();

 private:
  CorpusReader reader_;
  CountSettings settings_;
  std::shared_ptr<IndexedCorpus> text_;
};

}  // namespace tokenstep
