#include "model/transformer.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tokenstep {

namespace {

using kernels::pad_to_tile;

void add(std::span<float> x, std::span<const float> more) {
  for (size_t i = 0; i < more.size(); ++i) x[i] += more[i];
}

// out = x - mean(x)
void centre(std::span<float> out, std::span<const float> x) {
  float sum = 0;
  for (const float each : x) sum += each;
  const float mean = sum / static_cast<float>(x.size());
  for (size_t i = 0; i < x.size(); ++i) out[i] = x[i] - mean;
}

// out = gains * x / sqrt(mean(x^2) + epsilon) + bias
void rescale(std::span<float> out, std::span<const float> x, const Norm& norm, float sum_of_squares,
             float epsilon) {
  const std::span<const float> gains = norm.gains;
  const float scale = 1 / std::sqrt(sum_of_squares / static_cast<float>(gains.size()) + epsilon);
  for (size_t i = 0; i < gains.size(); ++i) out[i] = x[i] * scale * gains[i];
  add(out, norm.bias);
}

}  // namespace

Transformer::Transformer(const Model& model, const kernels::Kernels& kernels)
    : model_(model),
      shape_(model.shape),
      kernels_(kernels),
      page_size_(KvPage::size_for(shape_)),
      rotary_(shape_),
      x_(kBatch, shape_.width),
      h_(kBatch, shape_.width),
      cos_(kBatch, shape_.query_width()),
      sin_(kBatch, shape_.query_width()),
      queries_(kBatch, shape_.query_width()),
      keys_(kBatch, shape_.key_width()),
      values_(kBatch, shape_.key_width()),
      mixed_(kBatch, shape_.query_width()),
      hidden_(kBatch, shape_.hidden),
      up_(kBatch, shape_.hidden),
      update_(kBatch, shape_.width),
      row_logits_(1, shape_.token_rows),
      weights_(kBatch, shape_.window),
      head_(kBatch, shape_.head_size) {}

void Transformer::forward(std::span<float> logits, std::span<KvPage* const> pages,
                          std::span<const Token> tokens, size_t known, std::span<float> attention) {
  const size_t vocabulary = model_.tokenizer->size();
  const size_t first_wanted = tokens.size() - logits.size() / vocabulary;
  for (size_t start = known, end = 0; start < tokens.size(); start = end) {
    const size_t count = std::min({kBatch, tokens.size() - start, page_size_ - start % page_size_});
    end = start + count;
    const size_t wanted = end - std::clamp(first_wanted, start, end);
    read_batch({pages.first(start / page_size_ + 1),
                0,
                start,
                {0, count},
                end == tokens.size() ? attention : std::span<float>()},
               tokens.subspan(start, count), wanted);
    if (wanted > 0)
      unembed(logits.subspan((end - wanted - first_wanted) * vocabulary), {count - wanted, count});
  }
}

// logits = Output norm(x)
void Transformer::unembed(std::span<float> logits, Range range) {
  const Range front{0, range.end - range.first};
  if (range.first > 0) std::ranges::copy(x_[range], x_[0].begin());
  if (row_logits_.count() < front.end) row_logits_ = Activations(front.end, shape_.token_rows);
  normalize(model_.final_norm, front);
  model_.unembedding().multiply(kernels_, row_logits_, h_, front);
  // A start token has a row after these, and no logit.
  const auto drawable = std::span(model_.row_of_token).first(model_.tokenizer->size());
  auto out = logits.begin();
  for (size_t i = 0; i < front.end; ++i) {
    const std::span<const float> rows = row_logits_[i];
    for (const size_t row : drawable) *out++ = rows[row];
  }
}

void Transformer::read_batch(Pass pass, std::span<const Token> tokens, size_t wanted) {
  embed(tokens, pass.start);
  for (; pass.layer < shape_.layers; ++pass.layer) {
    const Block& block = model_.blocks[pass.layer];
    normalize(block.attention_norm, pass.range);
    remember(block, pass);
    if (pass.layer + 1 == shape_.layers) pass.range.first = pass.range.end - wanted;
    add_attention(block, pass);  // x += Attention(h)
    normalize(block.mlp_norm, pass.range);
    add_mlp(block, pass.range);  // x += MLP(h)
  }
}

// x = the token's row, and its position's where those are learned
void Transformer::embed(std::span<const Token> tokens, size_t start) {
  for (size_t i = 0; i < tokens.size(); ++i) {
    std::ranges::fill(x_[i].subspan(shape_.width), 0.0F);
    model_.embedding.copy_row(x_[i], model_.row_of_token[tokens[i]]);
    if (shape_.rotates()) {
      rotary_.factors(cos_[i], sin_[i], start + i);
    } else {
      model_.positions.copy_row(update_[i], start + i);
      add(x_[i], update_[i].first(shape_.width));
    }
  }
}

// h = RMSNorm(x), or LayerNorm(x), which is the same after taking away the mean
void Transformer::normalize(const Norm& norm, Range range) {
  for (size_t i = range.first; i < range.end; ++i) {
    std::span<const float> x = x_[i];
    if (shape_.layout.centres_norms) {
      centre(h_[i], x.first(shape_.width));
      x = h_[i];
    }
    rescale(h_[i], x, norm, kernels_.sum_of_squares(x), shape_.norm_epsilon);
  }
  h_.quantize(kernels_, range);
}

// out = matrix * input + bias
void Transformer::apply(const Linear& linear, Activations& out, MatrixInput& input, Range range) {
  linear.matrix.multiply(kernels_, out, input, range);
  if (linear.bias.empty()) return;
  for (size_t i = range.first; i < range.end; ++i) add(out[i], linear.bias);
}

// head = rotate(RMSNorm(head)) for each query or key, as far as the layout has the two
void Transformer::place(Activations& heads, size_t count, const Norm& norm, Range range) {
  for (size_t i = range.first; i < range.end; ++i) {
    for (size_t j = 0; shape_.layout.norms_heads && j < count; ++j) {
      const std::span<float> head = heads[i].subspan(j * shape_.head_size, shape_.head_size);
      rescale(head, head, norm, kernels_.sum_of_squares(head), shape_.norm_epsilon);
    }
    if (shape_.rotates()) kernels_.rotate(heads[i], cos_[i], sin_[i]);
  }
}

// cache gains place(K h) and V h
void Transformer::remember(const Block& block, const Pass& pass) {
  apply(block.key, keys_, h_, pass.range);
  apply(block.value, values_, h_, pass.range);
  place(keys_, shape_.key_value_heads, block.key_norm, pass.range);
  for (size_t i = pass.range.first; i < pass.range.end; ++i) {
    pass.pages.back()->store(pass.layer, pass.start % page_size_ + i, keys_[i], values_[i]);
  }
}

// x += O attend(place(Q h))
void Transformer::add_attention(const Block& block, const Pass& pass) {
  apply(block.query, queries_, h_, pass.range);
  place(queries_, shape_.heads, block.query_norm, pass.range);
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
  if (!pass.attention.empty()) {
    const size_t seen = pass.seen(end - 1);
    std::ranges::transform(weights_[end - 1].first(seen),
                           &pass.attention[(pass.layer * shape_.heads + head) * seen],
                           [share = shares_[end - 1]](float x) { return x * share; });
  }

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

// x += Down (silu(Gate h) * Up h), or Down gelu(Up h)
void Transformer::add_mlp(const Block& block, Range range) {
  if (shape_.layout.has_gate) {
    apply(block.gate, hidden_, h_, range);
    apply(block.up, up_, h_, range);
    kernels_.swiglu(hidden_[range], up_[range]);
  } else {
    apply(block.up, hidden_, h_, range);
    kernels_.gelu(hidden_[range]);
  }
  add_product(block.down, hidden_, range);
}

// x += matrix * input + bias
void Transformer::add_product(const Linear& linear, MatrixInput& input, Range range) {
  input.quantize(kernels_, range);
  apply(linear, update_, input, range);
  add(x_[range], update_[range]);
}

}  // namespace tokenstep
