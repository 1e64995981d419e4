#pragma once

#include "gguf/row_stream.h"
#include "model/model.h"

namespace tokenstep {

// What a kind of file calls the parts of a model, before ".weight" or ".bias".
struct TensorNames {
  std::string_view embedding, positions, final_norm, output;
  std::string_view layer;  // Then come its number, a full stop, and one of those below.
  std::string_view attention_norm, qkv, query, key, value, query_norm, key_norm, attention_output;
  std::string_view mlp_norm, gate, up, down;
  bool are_layers_transposed = false;  // Their matrices have a row for each input.
};

// A tensor that a model needs, and where its rows go.
struct Destination {
  // A table is only looked up, a row for each token, so it is never rounded.
  enum class Kind : uint8_t { kVector, kTable, kMatrix, kTransposed };

  std::string name;
  Kind kind;
  size_t rows;  // These two are as the file has them.
  size_t columns;
  gguf::RowStream::Receiver receiver;
  const gguf::NumberFormat* format = nullptr;  // Once a file has given it.
};

// The tensors that an architecture and a model's shape call for. The model must stay where it is
// until they have come.
class AwaitedWeights {
 public:
  AwaitedWeights(Model& model, const Architecture& architecture, const TensorNames& names,
                 bool has_own_output, Precision precision);

  // The embedding is the first.
  [[nodiscard]] std::span<Destination> all() { return destinations_; }

  // Counts a tensor among the model's weights, and tells the stream where its rows go.
  void expect(Destination& destination, const gguf::Tensor& tensor, gguf::RowStream& stream);

  // Throws if they would take too much memory, and says if they would fit in 8 bits. A tensor that
  // no file has given yet is taken to be like the matrices so far, or else of 16-bit floats.
  void check_memory() const;

 private:
  [[nodiscard]] uint64_t bytes_in(Precision precision) const;

  Model* model_;
  Precision precision_;
  std::vector<Destination> destinations_;
  const gguf::NumberFormat* usual_format_ = gguf::find_format("F16");
};

}  // namespace tokenstep
