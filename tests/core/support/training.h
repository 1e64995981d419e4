#pragma once

#include "training/trainer.h"

inline tokenstep::Corpus corpus_of(std::u16string_view text) {
  tokenstep::CorpusReader reader(tokenstep::Unit::kCharacter, text.size());
  reader.feed(text);
  for (;;) {
    if (auto corpus = reader.finish()) return std::move(*corpus);
  }
}

inline void prepare(tokenstep::Trainer& trainer) {
  for (bool is_ready = false; !is_ready;) is_ready = trainer.prepare();
}

inline void train_to(tokenstep::Trainer& trainer, size_t step) {
  while (trainer.curve().checkpoints.empty() || trainer.step() < step) trainer.advance();
}
