#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/architecture.h"
#include "model/matrix.h"
#include "model/shape.h"
#include "text/tokenizer.h"

// A part that an architecture lacks is empty.
namespace tokenstep {

struct Norm {
  NormType type{};
  std::vector<float> gains;
  std::vector<float> bias;
};

struct Linear {
  Matrix matrix;
  std::vector<float> bias;
};

struct Layer {
  LayerConfig config;
  Norm attention_norm;
  Linear query, key, value, attention_output;
  Norm query_norm, key_norm;  // Of one head.
  Norm mlp_norm;
  Linear gate, up, down;
};

// Everything that a model file holds. It never changes after loading.
struct Model {
  std::string name;
  Shape shape{};
  size_t weights = 0;
  size_t weight_bits = 32;  // Of the coarsest tensor, in the file or once rounded.
  Precision precision = Precision::kPublished;  // Unless something was rounded.
  std::vector<Message> notices;                 // About settings of its files that are not applied.
  std::unique_ptr<const Tokenizer> tokenizer;
  std::vector<size_t> row_of_token;  // A character model's control tokens have rows, but no Token.
  std::vector<Token> lead_in;        // Read before every text, as the file asks.
  Matrix embedding;                  // [token_rows][width]
  Matrix positions;                  // [trained_window][width]
  std::vector<Layer> layers;
  Norm final_norm;
  Matrix output;

  [[nodiscard]] size_t text_window() const { return shape.window - lead_in.size(); }
  [[nodiscard]] const Matrix& unembedding() const { return output.size() > 0 ? output : embedding; }
};

}  // namespace tokenstep
