#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/matrix.h"
#include "model/shape.h"
#include "text/tokenizer.h"

namespace tokenstep {

struct Block {
  std::vector<float> attention_norm;
  Matrix query, key, value, attention_output;
  std::vector<float> mlp_norm;
  Matrix gate, up, down;
};

// Everything that a model file holds. It never changes after loading.
struct Model {
  std::string name;
  Shape shape;
  std::unique_ptr<const Tokenizer> tokenizer;
  std::vector<size_t> row_of_token;  // Control tokens have rows in the file, but no Token.
  std::vector<Token> lead_in;        // Read before every text, as the file asks.
  std::vector<float> embedding;      // [token_rows][width]
  std::vector<Block> blocks;
  std::vector<float> final_norm;
  Matrix unembedding;

  [[nodiscard]] size_t text_window() const { return shape.window - lead_in.size(); }
};

// Throws InputError, with the reason, for a file that is damaged or cannot be run.
Model load_model(Bytes bytes);

}  // namespace tokenstep
