#pragma once

#include <functional>

#include "gguf/row_stream.h"
#include "model/model.h"

namespace tokenstep {

// Builds a model from a GGUF file that arrives in pieces. It throws InputError, with the reason, as
// soon as it sees that the file is damaged or cannot be run, and is of no further use then.
class ModelLoader {
 public:
  explicit ModelLoader(Precision precision = Precision::kPublished) : precision_(precision) {}
  // The stream points into the model.
  ModelLoader(const ModelLoader&) = delete;
  ModelLoader& operator=(const ModelLoader&) = delete;

  void feed(Bytes bytes);
  Model finish();

 private:
  void read_header();
  void expect_weights(gguf::File& file, const Architecture& architecture);
  void read_more_vocabulary();

  Precision precision_;
  uint64_t fed_ = 0;
  uint64_t longest_ = 1U << 30U;  // Or its last tensor's end. An endless stream stops there.
  std::vector<uint8_t> start_;    // Kept until the whole header has been read.
  std::function<bool(Model&)> read_more_;
  size_t next_try_ = 64;
  bool has_header_ = false;
  Model model_;
  gguf::RowStream rows_;
};

Model load_model(Bytes bytes);

}  // namespace tokenstep
