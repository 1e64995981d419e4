#include "model/weights.h"

#include <algorithm>

#include "model/refusal.h"

namespace tokenstep {
namespace {

// The next so many of a tensor's outputs, and where they go.
template <typename Target>
struct Slice {
  Target* target;
  size_t size;
  size_t paired_head = 0;  // The size of a head whose outputs are to be paired.
};

// Puts the halves of each head side by side, as the rotate kernel takes them. Done to queries and
// keys alike, it changes no product of the two.
size_t paired(size_t row, size_t head_size) {
  if (head_size == 0) return row;
  const size_t within = row % head_size;
  return row - within + within % (head_size / 2) * 2 + within / (head_size / 2);
}

// Maps the tensors' names to the parts of a model.
class TensorMapper {
 public:
  TensorMapper(Model& model, gguf::File& file, gguf::RowStream& stream)
      : model_(model), shape_(model.shape), file_(file), stream_(stream) {}

  void expect_all(const Architecture& architecture) {
    matrix(model_.embedding, "token_embd", shape_.token_rows);
    if (architecture.position_embedding == PositionEmbedding::kLearned) {
      matrix(model_.positions, "position_embd", shape_.trained_window);
    }
    model_.layers.resize(shape_.layers);
    for (size_t i = 0; i < shape_.layers; ++i) {
      const std::string prefix = "blk." + std::to_string(i) + ".";
      model_.layers[i].config = architecture.layers[i % architecture.layers.size()];
      attention(model_.layers[i], prefix);
      mlp(model_.layers[i], prefix);
    }
    norm(model_.final_norm, architecture.final_norm, "output_norm", shape_.width);
    if (file_.has_tensor("output.weight")) matrix(model_.output, "output", shape_.token_rows);
  }

 private:
  void attention(Layer& layer, const std::string& prefix) {
    const LayerConfig& config = layer.config;
    const size_t width = shape_.width;
    const size_t head = config.rope == RopeType::kHalves ? shape_.head_size : 0;
    const Slice<Linear> query{&layer.query, shape_.query_width(), head};
    const Slice<Linear> key{&layer.key, shape_.key_width(), head};
    const Slice<Linear> value{&layer.value, shape_.key_width()};
    norm(layer.attention_norm, config.norm, prefix + "attn_norm", width);
    if (config.qkv == QkvTensors::kFused) {
      linear({query, key, value}, config.has_qkv_biases, prefix + "attn_qkv", width);
    } else {
      linear({query}, config.has_qkv_biases, prefix + "attn_q", width);
      linear({key}, config.has_qkv_biases, prefix + "attn_k", width);
      linear({value}, config.has_qkv_biases, prefix + "attn_v", width);
    }
    norm(layer.query_norm, config.qk_norm, prefix + "attn_q_norm", shape_.head_size, head);
    norm(layer.key_norm, config.qk_norm, prefix + "attn_k_norm", shape_.head_size, head);
    linear({{&layer.attention_output, width}}, config.has_other_biases, prefix + "attn_output",
           shape_.query_width());
  }

  void mlp(Layer& layer, const std::string& prefix) {
    const LayerConfig& config = layer.config;
    norm(layer.mlp_norm, config.norm, prefix + "ffn_norm", shape_.width);
    if (config.activation == Activation::kSwiGlu) {
      linear({{&layer.gate, shape_.hidden}}, config.has_other_biases, prefix + "ffn_gate",
             shape_.width);
    }
    linear({{&layer.up, shape_.hidden}}, config.has_other_biases, prefix + "ffn_up", shape_.width);
    linear({{&layer.down, shape_.width}}, config.has_other_biases, prefix + "ffn_down",
           shape_.hidden);
  }

  void matrix(Matrix& matrix, const std::string& name, size_t rows) {
    matrix = Matrix(rows, shape_.width);
    expect(name + ".weight", rows, shape_.width,
           [&matrix](const gguf::Tensor& tensor, size_t row, Bytes bytes) {
             matrix.set_row(row, tensor, bytes);
           });
  }

  void linear(const std::vector<Slice<Linear>>& slices, bool has_bias, const std::string& name,
              size_t columns) {
    size_t rows = 0;
    std::vector<Slice<std::vector<float>>> biases;
    for (const auto& [target, size, paired_head] : slices) {
      target->matrix = Matrix(size, columns);
      biases.push_back({&target->bias, size, paired_head});
      rows += size;
    }
    expect(name + ".weight", rows, columns,
           [slices](const gguf::Tensor& tensor, size_t row, Bytes bytes) {
             auto slice = slices.begin();
             for (; row >= slice->size; ++slice) row -= slice->size;
             slice->target->matrix.set_row(paired(row, slice->paired_head), tensor, bytes);
           });
    if (has_bias) vectors(biases, name + ".bias", rows);
  }

  void norm(Norm& norm, NormType type, const std::string& name, size_t size,
            size_t paired_head = 0) {
    norm.type = type;
    if (type != NormType::kNone)
      vectors({{&norm.gains, size, paired_head}}, name + ".weight", size);
    if (type == NormType::kLayerNorm)
      vectors({{&norm.bias, size, paired_head}}, name + ".bias", size);
  }

  // From a tensor that has one row.
  void vectors(const std::vector<Slice<std::vector<float>>>& slices, const std::string& name,
               size_t length) {
    expect(name, 1, length, [slices](const gguf::Tensor& tensor, size_t /*row*/, Bytes bytes) {
      const std::vector<float> all = read_floats(tensor, bytes);
      auto next = all.begin();
      for (const auto& [target, size, paired_head] : slices) {
        target->resize(size);
        for (size_t i = 0; i < size; ++i) (*target)[paired(i, paired_head)] = *next++;
      }
    });
  }

  void expect(const std::string& name, size_t rows, size_t columns,
              gguf::RowStream::Receiver receiver) {
    const gguf::Tensor tensor = file_.take_tensor(name, rows, columns);
    model_.weight_bits = std::min(model_.weight_bits, tensor.format->bits);
    stream_.expect(tensor, std::move(receiver));
    model_.weights += rows * columns;
  }

  Model& model_;
  const Shape& shape_;
  gguf::File& file_;
  gguf::RowStream& stream_;
};

}  // namespace

void expect_weights(Model& model, const Architecture& architecture, gguf::File& file,
                    gguf::RowStream& stream) {
  TensorMapper(model, file, stream).expect_all(architecture);
  // To ignore a bias or an expert would give wrong logits without a word.
  if (const auto leftover = file.leftover_tensor()) {
    cannot_run(Message("strayTensor", gguf::quoted(*leftover), architecture.title));
  }
}

}  // namespace tokenstep
