#include "model/model.h"

#include "model/refusal.h"
#include "model/shape_reader.h"
#include "model/vocabulary.h"

namespace tokenstep {
namespace {

std::vector<float> read_norm(gguf::File& file, const std::string& name, const Shape& shape) {
  return read_floats(file.take_tensor(name + ".weight", 1, shape.width));
}

Block read_block(gguf::File& file, const Shape& shape, size_t layer) {
  const std::string prefix = "blk." + std::to_string(layer) + ".";
  const auto matrix = [&](const char* name, size_t rows, size_t columns) {
    return Matrix(file.take_tensor(prefix + name + ".weight", rows, columns));
  };
  const size_t key_width = shape.key_value_heads * shape.head_size;
  return {
      .attention_norm = read_norm(file, prefix + "attn_norm", shape),
      .query = matrix("attn_q", shape.width, shape.width),
      .key = matrix("attn_k", key_width, shape.width),
      .value = matrix("attn_v", key_width, shape.width),
      .attention_output = matrix("attn_output", shape.width, shape.width),
      .mlp_norm = read_norm(file, prefix + "ffn_norm", shape),
      .gate = matrix("ffn_gate", shape.hidden, shape.width),
      .up = matrix("ffn_up", shape.hidden, shape.width),
      .down = matrix("ffn_down", shape.width, shape.hidden),
  };
}

}  // namespace

Model load_model(Bytes bytes) {
  gguf::File file(bytes);
  const std::string_view architecture = file.string("general.architecture");
  if (architecture != "llama") {
    cannot_run("its architecture is " + gguf::quoted(architecture) + ", not \"llama\"");
  }
  const double parts = file.number("split.count", 1);
  if (parts > 1) refuse_key("split.count", spell(parts));
  Vocabulary vocabulary = read_vocabulary(file);
  const Shape shape = read_shape(file, vocabulary);

  const auto by_token = [&](const char* name) {
    return file.take_tensor(name, shape.token_rows, shape.width);
  };
  const gguf::Tensor embedding = by_token("token_embd.weight");
  std::vector<Block> blocks;
  blocks.reserve(shape.layers);
  for (size_t layer = 0; layer < shape.layers; ++layer) {
    blocks.push_back(read_block(file, shape, layer));
  }
  Model model{
      .name = std::string(file.string("general.name", "").substr(0, 200)),
      .shape = shape,
      .tokenizer = std::move(vocabulary.tokenizer),
      .row_of_token = std::move(vocabulary.row_of_token),
      .lead_in = std::move(vocabulary.lead_in),
      .embedding = read_floats(embedding),
      .blocks = std::move(blocks),
      .final_norm = read_norm(file, "output_norm", shape),
      .unembedding =
          Matrix(file.has_tensor("output.weight") ? by_token("output.weight") : embedding),
  };
  // To ignore a bias or an expert would give wrong logits without a word.
  if (const auto leftover = file.leftover_tensor()) {
    cannot_run("its tensor " + gguf::quoted(*leftover) + " is not part of the plain Llama layout");
  }
  return model;
}

}  // namespace tokenstep
