#include "model/transformer.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tokenstep {

using kernels::pad_to_tile;

Transformer::Transformer(const Model& model, const kernels::Kernels& kernels)
    : model_(model),
      shape_(model.shape),
      kernels_(kernels),
      page_size_(KvPage::size_for(shape_)),
      rotary_(shape_),
      x_(kBatch, shape_.width),
      h_(kBatch, shape_.width),
      cos_(kBatch, shape_.width),
      sin_(kBatch, shape_.width),
      queries_(kBatch, shape_.width),
      keys_(kBatch, shape_.key_value_heads * shape_.head_size),
      values_(kBatch, shape_.key_value_heads * shape_.head_size),
      mixed_(kBatch, shape_.width),
      gate_(kBatch, shape_.hidden),
      up_(kBatch, shape_.hidden),
      update_(kBatch, shape_.width),
      row_logits_(1, shape_.token_rows),
      weights_(kBatch, shape_.window),
      head_(kBatch, shape_.head_size) {}

void Transformer::forward(std::span<float> logits, std::span<KvPage* const> pages,
                          std::span<const Token> tokens, size_t known) {
  size_t count = 0;
  for (size_t start = known; start < tokens.size(); start += count) {
    count = std::min({kBatch, tokens.size() - start, page_size_ - start % page_size_});
    read_batch(pages.first(start / page_size_ + 1), tokens.subspan(start, count), start,
               start + count == tokens.size());
  }
  if (count > 1) std::ranges::copy(x_[count - 1], x_[0].begin());
  normalize(model_.final_norm, {0, 1});
  model_.unembedding.multiply(kernels_, row_logits_, h_, {0, 1});
  for (size_t token = 0; token < logits.size(); ++token) {
    logits[token] = row_logits_[0][model_.row_of_token[token]];
  }
}

void Transformer::read_batch(std::span<KvPage* const> pages, std::span<const Token> tokens,
                             size_t start, bool is_final) {
  for (size_t i = 0; i < tokens.size(); ++i) {
    const float* const row = &model_.embedding[model_.row_of_token[tokens[i]] * shape_.width];
    std::ranges::fill(std::copy_n(row, shape_.width, x_[i].begin()), x_[i].end(), 0.0F);
    rotary_.factors(cos_[i], sin_[i], start + i);
  }
  for (Pass pass{pages, 0, start, {0, tokens.size()}}; pass.layer < shape_.layers; ++pass.layer) {
    const Block& block = model_.blocks[pass.layer];
    normalize(block.attention_norm, pass.range);
    remember(block, pass);
    // Only the text's last position needs the rest of the last block.
    if (pass.layer + 1 == shape_.layers) pass.range.first = pass.range.end - (is_final ? 1 : 0);
    add_attention(block, pass);  // x += Attention(h)
    normalize(block.mlp_norm, pass.range);
    add_mlp(block, pass.range);  // x += MLP(h)
  }
}

// h = gains * x / sqrt(mean(x^2) + epsilon)
void Transformer::normalize(std::span<const float> gains, Range range) {
  for (size_t i = range.first; i < range.end; ++i) {
    const std::span<const float> x = x_[i];
    const std::span<float> h = h_[i];
    const float mean_square = kernels_.sum_of_squares(x) / static_cast<float>(shape_.width);
    const float scale = 1 / std::sqrt(mean_square + shape_.norm_epsilon);
    for (size_t j = 0; j < gains.size(); ++j) h[j] = x[j] * scale * gains[j];
  }
  h_.quantize(kernels_, range);
}

// cache gains rotate(K h) and V h
void Transformer::remember(const Block& block, const Pass& pass) {
  block.key.multiply(kernels_, keys_, h_, pass.range);
  block.value.multiply(kernels_, values_, h_, pass.range);
  for (size_t i = pass.range.first; i < pass.range.end; ++i) {
    kernels_.rotate(keys_[i], cos_[i], sin_[i]);
    pass.pages.back()->store(pass.layer, pass.start % page_size_ + i, keys_[i], values_[i]);
  }
}

// x += O attend(rotate(Q h))
void Transformer::add_attention(const Block& block, const Pass& pass) {
  block.query.multiply(kernels_, queries_, h_, pass.range);
  kernels_.rotate(queries_[pass.range], cos_[pass.range], sin_[pass.range]);
  for (size_t head = 0; head < shape_.heads; ++head) attend(pass, head);
  add_product(block.attention_output, mixed_, pass.range);
}

// mixed = values * softmax(keys * query / sqrt(head_size)), over each position and those before it
void Transformer::attend(const Pass& pass, size_t head) {
  const size_t size = shape_.head_size;
  const size_t shared_head = head / (shape_.heads / shape_.key_value_heads);
  const auto [first, end] = pass.range;
  if (first == end) return;

  score_keys(pass, head, shared_head);
  const float scale = 1 / std::sqrt(static_cast<float>(size));
  for (size_t i = first; i < end; ++i) {
    const std::span<float> weights = weights_[i].first(pad_to_tile(pass.seen(i)));
    std::ranges::fill(weights.subspan(pass.seen(i)), -std::numeric_limits<float>::infinity());
    shares_[i] = 1 / kernels_.exponentiate(weights, scale);
  }
  mix_values(pass, shared_head);

  for (size_t i = first; i < end; ++i) {
    std::ranges::transform(head_[i].first(size), &mixed_[i][head * size],
                           [share = shares_[i]](float x) { return x * share; });
  }
}

// weights = keys * query
void Transformer::score_keys(const Pass& pass, size_t head, size_t shared_head) {
  const size_t size = shape_.head_size;
  const auto [first, end] = pass.range;
  size_t passed = 0;
  for (const KvPage* page : pass.pages) {
    for (size_t i = first; i < end; ++i) {
      const size_t rows = std::min(page_size_, pad_to_tile(pass.seen(i) - passed));
      products_[i] = {weights_[i].subspan(passed, rows), queries_[i].subspan(head * size, size)};
    }
    kernels_.multiply_float({&products_[first], end - first}, page->keys(pass.layer, shared_head));
    passed += page_size_;
  }
}

// head = values * weights
void Transformer::mix_values(const Pass& pass, size_t shared_head) {
  const auto [first, end] = pass.range;
  size_t passed = 0;
  for (const KvPage* page : pass.pages) {
    for (size_t i = first; i < end; ++i) {
      const size_t columns = std::min(page_size_, pass.seen(i) - passed);
      products_[i] = {head_[i], weights_[i].subspan(passed, columns), passed > 0};
    }
    kernels_.multiply_float({&products_[first], end - first},
                            page->values(pass.layer, shared_head));
    passed += page_size_;
  }
}

// x += Down (silu(Gate h) * Up h)
void Transformer::add_mlp(const Block& block, Range range) {
  block.gate.multiply(kernels_, gate_, h_, range);
  block.up.multiply(kernels_, up_, h_, range);
  kernels_.swiglu(gate_[range], up_[range]);
  add_product(block.down, gate_, range);
}

// x += matrix * input
void Transformer::add_product(const Matrix& matrix, MatrixInput& input, Range range) {
  input.quantize(kernels_, range);
  matrix.multiply(kernels_, update_, input, range);
  const std::span<float> x = x_[range];
  const std::span<const float> update = update_[range];
  for (size_t j = 0; j < x.size(); ++j) x[j] += update[j];
}

}  // namespace tokenstep
