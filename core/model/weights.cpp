#include "model/weights.h"

#include <algorithm>

#include "model/refusal.h"

namespace tokenstep {
namespace {

// Some of a tensor's rows, and the layer that they are for.
struct Part {
  Linear* linear;
  size_t rows;
  size_t paired_head = 0;  // The size of a head whose rows are to be paired.
};

// Puts the halves of each head side by side, as the rotate kernel takes them. Done to queries and
// keys alike, it changes no product of the two.
size_t paired(size_t row, size_t head_size) {
  if (head_size == 0) return row;
  const size_t within = row % head_size;
  return row - within + within % (head_size / 2) * 2 + within / (head_size / 2);
}

class Planner {
 public:
  Planner(Model& model, gguf::File& file, gguf::RowStream& stream)
      : model_(model), shape_(model.shape), layout_(shape_.layout), file_(file), stream_(stream) {}

  void expect_all() {
    matrix(model_.embedding, "token_embd", shape_.token_rows);
    if (!shape_.rotates()) matrix(model_.positions, "position_embd", shape_.trained_window);
    model_.blocks.resize(shape_.layers);
    for (size_t layer = 0; layer < shape_.layers; ++layer) {
      block(model_.blocks[layer], "blk." + std::to_string(layer) + ".");
    }
    norm(model_.final_norm, "output_norm", shape_.width);
    if (file_.has_tensor("output.weight")) matrix(model_.output, "output", shape_.token_rows);
  }

 private:
  void block(Block& block, const std::string& prefix) {
    const size_t width = shape_.width;
    const size_t head = layout_.positions == Positions::kRotaryHalves ? shape_.head_size : 0;
    const Part query{&block.query, shape_.query_width(), head};
    const Part key{&block.key, shape_.key_width(), head};
    const Part value{&block.value, shape_.key_width()};
    norm(block.attention_norm, prefix + "attn_norm", width);
    if (layout_.fuses_attention) {
      linear({query, key, value}, prefix + "attn_qkv", width);
    } else {
      linear({query}, prefix + "attn_q", width);
      linear({key}, prefix + "attn_k", width);
      linear({value}, prefix + "attn_v", width);
    }
    if (layout_.norms_heads) {
      norm(block.query_norm, prefix + "attn_q_norm", shape_.head_size, head);
      norm(block.key_norm, prefix + "attn_k_norm", shape_.head_size, head);
    }
    linear({{&block.attention_output, width}}, prefix + "attn_output", shape_.query_width());
    norm(block.mlp_norm, prefix + "ffn_norm", width);
    if (layout_.has_gate) linear({{&block.gate, shape_.hidden}}, prefix + "ffn_gate", width);
    linear({{&block.up, shape_.hidden}}, prefix + "ffn_up", width);
    linear({{&block.down, width}}, prefix + "ffn_down", shape_.hidden);
  }

  void matrix(Matrix& matrix, const std::string& name, size_t rows) {
    matrix = Matrix(rows, shape_.width);
    expect(name + ".weight", rows, shape_.width,
           [&matrix](const gguf::Tensor& tensor, size_t row, Bytes bytes) {
             matrix.set_row(row, tensor, bytes);
           });
  }

  void linear(const std::vector<Part>& parts, const std::string& name, size_t columns) {
    size_t rows = 0;
    for (const Part& part : parts) {
      part.linear->matrix = Matrix(part.rows, columns);
      rows += part.rows;
    }
    expect(name + ".weight", rows, columns,
           [parts](const gguf::Tensor& tensor, size_t row, Bytes bytes) {
             auto part = parts.begin();
             for (; row >= part->rows; ++part) row -= part->rows;
             part->linear->matrix.set_row(paired(row, part->paired_head), tensor, bytes);
           });
    if (!layout_.has_biases) return;
    size_t first = 0;
    std::vector<Stretch> biases;
    for (const Part& part : parts) {
      biases.push_back({&part.linear->bias, first, part.rows, part.paired_head});
      first += part.rows;
    }
    vectors(biases, name + ".bias");
  }

  void norm(Norm& norm, const std::string& name, size_t size, size_t paired_head = 0) {
    vectors({{&norm.gains, 0, size, paired_head}}, name + ".weight");
    if (layout_.has_biases) vectors({{&norm.bias, 0, size, paired_head}}, name + ".bias");
  }

  // Some of the numbers of a tensor that has one row.
  struct Stretch {
    std::vector<float>* target;
    size_t first;
    size_t size;
    size_t paired_head;
  };

  void vectors(const std::vector<Stretch>& stretches, const std::string& name) {
    expect(name, 1, stretches.back().first + stretches.back().size,
           [stretches](const gguf::Tensor& tensor, size_t /*row*/, Bytes bytes) {
             const std::vector<float> all = read_floats(tensor, bytes);
             for (const auto& [target, first, size, paired_head] : stretches) {
               target->resize(size);
               for (size_t i = 0; i < size; ++i) (*target)[paired(i, paired_head)] = all[first + i];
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
  const Layout& layout_;
  gguf::File& file_;
  gguf::RowStream& stream_;
};

}  // namespace

void expect_weights(Model& model, gguf::File& file, gguf::RowStream& stream) {
  Planner(model, file, stream).expect_all();
  // To ignore a bias or an expert would give wrong logits without a word.
  if (const auto leftover = file.leftover_tensor()) {
    cannot_run("its tensor " + gguf::quoted(*leftover) + " is not part of the plain " +
               std::string(model.shape.layout.title) + " layout");
  }
}

}  // namespace tokenstep
