#pragma once

#include <optional>
#include <unordered_map>

#include "text/corpus_tokenizer.h"

namespace tokenstep {

// A text to count or train on.
struct Corpus {
  CorpusTokenizer tokenizer;
  std::vector<Token> tokens;
  std::vector<bool> follows_space;  // For each token, where spaces are none.

  // As the text has the tokens from `first` to before `end`, with any space before the first.
  [[nodiscard]] std::string passage(size_t first, size_t end) const;
};

// Builds a corpus from a text that arrives in pieces of whole characters. It throws InputError as
// soon as the text is past a limit.
class CorpusReader {
 public:
  // `length` is the whole text's, in UTF-16 units.
  CorpusReader(Unit unit, size_t length);

  // Puts a token into the vocabulary, whether or not the text has it.
  Token id_of(std::string_view spelling);
  void feed(std::u16string_view piece);
  // Gives the corpus once, after a few brief calls.
  std::optional<Corpus> finish();

 private:
  void add(const Spelled& token);
  void sort_vocabulary();

  Unit unit_;
  Splitter splitter_;
  std::array<std::optional<Token>, 128> ascii_;
  std::unordered_map<std::string, Token> ids_;  // In the order of their first appearance.
  std::vector<Token> tokens_;
  std::vector<bool> follows_space_;

  std::optional<CorpusTokenizer> tokenizer_;
  std::vector<Token> sorted_ids_;
  size_t renumbered_ = 0;
};

}  // namespace tokenstep
