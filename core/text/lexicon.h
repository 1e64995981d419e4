#pragma once

#include <set>

#include "text/tokenizer.h"

namespace tokenstep {

// Looks for texts within a vocabulary's tokens. It remembers those that it has found.
class Lexicon {
 public:
  // The tokenizer must outlive this.
  explicit Lexicon(const Tokenizer& tokenizer) : tokenizer_(tokenizer) {}

  // Throws InputError unless the text is part of some token's label.
  void require_held(std::string_view argument, const std::string& text);

 private:
  const Tokenizer& tokenizer_;
  std::set<std::string> held_;
};

}  // namespace tokenstep
