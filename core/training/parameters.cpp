#include "training/parameters.h"

#include <cmath>

#include "sampling/random.h"
#include "text/character_tokenizer.h"

namespace tokenstep {
namespace {

constexpr size_t kHiddenPerWidth = 3;

void pack(Norm& norm, const Tensor& tensor, std::span<const float> weights) {
  const std::span<const float> gains = tensor.flat(weights);
  norm.type = NormType::kRmsNorm;
  norm.gains.assign(gains.begin(), gains.end());
}

}  // namespace

Parameters::Parameters(size_t vocabulary, size_t width, size_t layers, size_t window)
    : shape{.width = width,
            .hidden = kHiddenPerWidth * width,
            .layers = layers,
            .heads = width / kHeadSize,
            .key_value_heads = width / kHeadSize,
            .head_size = kHeadSize,
            .trained_window = window,
            .window = window,
            .token_rows = vocabulary,
            .norm_epsilon = 1e-5F,
            .rope = Rope{.base = 10000, .scaling = 1, .gain = 1}},
      blocks(layers) {
  const auto add = [&](const std::string& name, size_t rows, size_t columns) {
    all.push_back({name + ".weight", count, rows, columns});
    count += rows * columns;
    return all.back();
  };
  const auto in_block = [](size_t layer, const char* name) {
    return "blk." + std::to_string(layer) + "." + name;
  };
  embedding = add("token_embd", vocabulary, width);
  output = add("output", vocabulary, width);
  final_norm = add("output_norm", 1, width);
  for (size_t i = 0; i < layers; ++i) {
    blocks[i].attention_norm = add(in_block(i, "attn_norm"), 1, width);
    blocks[i].mlp_norm = add(in_block(i, "ffn_norm"), 1, width);
  }
  first_matrix = all.size();
  for (size_t i = 0; i < layers; ++i) {
    blocks[i].query = add(in_block(i, "attn_q"), width, width);
    blocks[i].key = add(in_block(i, "attn_k"), width, width);
    blocks[i].value = add(in_block(i, "attn_v"), width, width);
    blocks[i].attention_output = add(in_block(i, "attn_output"), width, width);
    blocks[i].gate = add(in_block(i, "ffn_gate"), shape.hidden, width);
    blocks[i].up = add(in_block(i, "ffn_up"), shape.hidden, width);
    blocks[i].down = add(in_block(i, "ffn_down"), width, shape.hidden);
  }
}

void Parameters::add_start(Pieces& pieces, std::vector<float>& weights, uint64_t seed) const {
  pieces.emplace_back([this, &weights] {
    weights.resize(count);
    for (const Tensor& gains : std::span(all).first(first_matrix).subspan(2))
      std::ranges::fill(gains.flat(std::span(weights)), 1.0F);
  });
  size_t drawn = 0;
  const auto scatter = [&](const Tensor& tensor, double bound) {
    pieces.emplace_back([=, &weights] {
      RandomStream random(seed, drawn, ChildStream::kWeights);
      for (float& each : tensor.flat(std::span(weights)))
        each = static_cast<float>((2 * random.next() - 1) * bound);
    });
    drawn += tensor.rows * tensor.columns;
  };
  const double by_width = 1 / std::sqrt(static_cast<double>(shape.width));
  scatter(embedding, std::sqrt(3.0));
  scatter(output, by_width);
  for (const Block& block : blocks) {
    for (const Tensor* each : {&block.query, &block.key, &block.value, &block.gate, &block.up})
      scatter(*each, by_width);
  }
}

Model Parameters::empty_model(std::u32string characters) const {
  Model model{.shape = shape, .weights = count};
  for (size_t row = 0; row < characters.size(); ++row) model.row_of_token.push_back(row);
  model.tokenizer = std::make_unique<CharacterTokenizer>(std::move(characters));
  model.layers.resize(shape.layers);
  for (Layer& layer : model.layers) layer.config = llama().layers.front();
  return model;
}

void Parameters::pack_ends(const kernels::Kernels& kernels, Model& model,
                           std::span<const float> weights) const {
  model.embedding.assign(kernels, embedding.grid(weights));
  model.output.assign(kernels, output.grid(weights));
  pack(model.final_norm, final_norm, weights);
}

void Parameters::pack_layer(const kernels::Kernels& kernels, Model& model, size_t layer,
                            std::span<const float> weights) const {
  const Block& block = blocks[layer];
  Layer& packed = model.layers[layer];
  pack(packed.attention_norm, block.attention_norm, weights);
  pack(packed.mlp_norm, block.mlp_norm, weights);
  packed.query.matrix.assign(kernels, block.query.grid(weights));
  packed.key.matrix.assign(kernels, block.key.grid(weights));
  packed.value.matrix.assign(kernels, block.value.grid(weights));
  packed.attention_output.matrix.assign(kernels, block.attention_output.grid(weights));
  packed.gate.matrix.assign(kernels, block.gate.grid(weights));
  packed.up.matrix.assign(kernels, block.up.grid(weights));
  packed.down.matrix.assign(kernels, block.down.grid(weights));
}

}  // namespace tokenstep
