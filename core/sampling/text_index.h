#pragma once

#include "sampling/suffix_automaton.h"

namespace tokenstep {

// What the stages have worked out about one text, so that the next step reads only what is new.
// It changes no result. Each method takes that text as it is now.
class TextIndex {
 public:
  // By id, from index `start` on.
  std::vector<uint32_t> counts(std::span<const Token> text, size_t start, size_t vocabulary);

  // Null until scanning the text has cost as much as catching up with it would.
  const SuffixAutomaton* automaton(std::span<const Token> text);

  // To be called before the text is cut to `length`.
  void rewind(std::span<const Token> text, size_t length);

 private:
  // Of the text's first `length` tokens.
  struct Counts {
    std::vector<uint32_t> by_id;
    size_t length = 0;

    void move_to(std::span<const Token> text, size_t end);
  };

  Counts all_;
  Counts skipped_;
  SuffixAutomaton automaton_;
  uint64_t scanned_ = 0;
};

}  // namespace tokenstep
