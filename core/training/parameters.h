#pragma once

#include <span>
#include <string>
#include <vector>

#include "kernels/layout.h"
#include "model/model.h"
#include "training/pieces.h"

namespace tokenstep {

inline constexpr size_t kHeadSize = 16;

// Where one tensor lies among all the weights, or among their gradients.
struct Tensor {
  std::string name;  // As in a GGUF file.
  size_t start;
  size_t rows;
  size_t columns;

  template <typename Float>
  [[nodiscard]] std::span<Float> flat(std::span<Float> all) const {
    return all.subspan(start, rows * columns);
  }
  template <typename Float>
  [[nodiscard]] kernels::Grid<Float> grid(std::span<Float> all) const {
    return {&all[start], rows, columns, columns};
  }
};

// The tensors of a Llama network, one after another. The layers' matrices come last.
struct Parameters {
  struct Block {
    Tensor attention_norm, mlp_norm;
    Tensor query, key, value, attention_output, gate, up, down;
  };

  Parameters(size_t vocabulary, size_t width, size_t layers, size_t window);

  // They make the first weights. Each layer starts as the identity, which steadies the first steps.
  void add_start(Pieces& pieces, std::vector<float>& weights, uint64_t seed) const;

  // A model for the forward pass, which has no weights until they are packed into it.
  [[nodiscard]] Model empty_model(std::u32string characters) const;
  void pack_ends(const kernels::Kernels& kernels, Model& model,
                 std::span<const float> weights) const;
  void pack_layer(const kernels::Kernels& kernels, Model& model, size_t layer,
                  std::span<const float> weights) const;

  Shape shape;
  Tensor embedding, output, final_norm;
  std::vector<Block> blocks;
  std::vector<Tensor> all;
  size_t first_matrix = 0;  // Of the layers: an index into `all`.
  size_t count = 0;
};

}  // namespace tokenstep
