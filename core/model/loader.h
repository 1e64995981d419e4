#pragma once

#include <functional>

#include "gguf/row_stream.h"
#include "model/model.h"

namespace tokenstep {

// Builds a model from a file that arrives in pieces. It throws InputError, with the reason, as soon
// as it sees that the file is damaged or cannot be run, and is of no further use then.
class ModelLoader {
 public:
  ModelLoader() = default;
  // The stream points into the model.
  ModelLoader(const ModelLoader&) = delete;
  ModelLoader& operator=(const ModelLoader&) = delete;

  void feed(Bytes bytes);
  Model finish();

 private:
  void read_header();
  void read_more_vocabulary();

  std::vector<uint8_t> start_;  // Kept until the whole header has been read.
  std::function<bool()> read_more_;
  size_t next_try_ = 64;
  bool has_header_ = false;
  Model model_;
  gguf::RowStream rows_;
};

Model load_model(Bytes bytes);

}  // namespace tokenstep
