#include "model/transformer.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace tokenstep {

namespace {

using kernels::pad_to_tile;

// A whole batch's logits would take much memory, and be no quicker.
constexpr size_t kUnembeddedAtOnce = 8;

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

}  // namespace

Transformer::Transformer(const Model& model, const kernels::Kernels& kernels)
    : model_(model),
      shape_(model.shape),
      kernels_(kernels),
      page_size_(KvPage::size_for(shape_)),
      rotary_(shape_),
      x_(kBatchSize, shape_.width),
      h_(kBatchSize, shape_.width),
      cos_(kBatchSize, shape_.query_width()),
      sin_(kBatchSize, shape_.query_width()),
      queries_(kBatchSize, shape_.query_width()),
      keys_(kBatchSize, shape_.key_width()),
      values_(kBatchSize, shape_.key_width()),
      attended_(kBatchSize, shape_.query_width()),
      hidden_(kBatchSize, shape_.hidden),
      up_(kBatchSize, shape_.hidden),
      update_(kBatchSize, shape_.width),
      row_logits_(kUnembeddedAtOnce, shape_.token_rows),
      scores_(kBatchSize, shape_.window),
      head_(kBatchSize, shape_.head_size) {}

void Transformer::forward(std::span<float> logits, std::span<KvPage* const> pages,
                          std::span<const Token> tokens, size_t known, Observer* observer) {
  const size_t vocabulary = model_.tokenizer->size();
  const size_t first_wanted = tokens.size() - logits.size() / vocabulary;
  for (size_t start = known, end = 0; start < tokens.size(); start = end) {
    const size_t count =
        std::min({kBatchSize, tokens.size() - start, page_size_ - start % page_size_});
    end = start + count;
    const size_t wanted = end - std::clamp(first_wanted, start, end);
    for (size_t i = 0; i < count; ++i)
      places_[i] = {tokens[start + i], start + i, pages.first(start / page_size_ + 1)};
    Batch batch{std::span(places_).first(count), {0, count}, observer};
    run_layers(batch, wanted);
    normalize_output(batch);
    for (size_t i = count - wanted; i < count; ++i)
      logits_at(logits.subspan((start + i - first_wanted) * vocabulary), i);
  }
}

void Transformer::forward(std::span<const Place> places) {
  Batch batch{places, {0, places.size()}};
  run_layers(batch, places.size());
  normalize_output(batch);
}

// logits = Output h
void Transformer::logits_at(std::span<float> logits, size_t place) {
  if (place < unembedded_.first || place >= unembedded_.end) {
    unembedded_ = {place, std::min(place + kUnembeddedAtOnce, outputs_end_)};
    model_.unembedding().multiply(kernels_, row_logits_[Range{0, unembedded_.end - place}], h_,
                                  unembedded_);
  }
  const std::span<const float> rows = row_logits_[place - unembedded_.first];
  // A start token has a row after these, and no logit.
  const auto drawable = std::span(model_.row_of_token).first(model_.tokenizer->size());
  std::ranges::transform(drawable, logits.begin(), [rows](size_t row) { return rows[row]; });
}

void Transformer::unembed(std::span<float> logits, std::span<const float> state) {
  std::ranges::fill(x_[0], 0.0F);
  std::ranges::copy(state, x_[0].begin());
  normalize_output({.range = {0, 1}});
  logits_at(logits, 0);
}

// h = norm(x), after the last layer
void Transformer::normalize_output(const Batch& batch) {
  batch.show(Site::kInput, x_);
  normalize_input(model_.final_norm, batch.range);
  batch.show(Site::kNormed, h_);
  outputs_end_ = batch.range.end;
  unembedded_ = {};
}

void Transformer::run_layers(Batch& batch, size_t wanted) {
  embed(batch.places);
  for (const Layer& layer : model_.layers) {
    batch.show(Site::kInput, x_);
    normalize_input(layer.attention_norm, batch.range);
    batch.show(Site::kNormed, h_);
    write_kv_cache(layer, batch);
    if (&layer == &model_.layers.back()) batch.range.first = batch.range.end - wanted;
    add_attention(layer, batch);  // x += Attention(h)
    batch.show(Site::kMiddle, x_);
    normalize_input(layer.mlp_norm, batch.range);
    batch.show(Site::kMlpNormed, h_);
    add_mlp(layer, batch);  // x += MLP(h)
    ++batch.layer;
  }
}

// x = the token's row, and its position's where those are learned
void Transformer::embed(std::span<const Place> places) {
  for (size_t i = 0; i < places.size(); ++i) {
    std::ranges::fill(x_[i].subspan(shape_.width), 0.0F);
    model_.embedding.copy_row(x_[i], model_.row_of_token[places[i].token]);
    if (shape_.rope) rotary_.factors(cos_[i], sin_[i], places[i].position);
    if (model_.positions.size() > 0) {
      model_.positions.copy_row(update_[i], places[i].position);
      add(x_[i], update_[i].first(shape_.width));
    }
  }
}

// out = gains * x / sqrt(mean(x^2) + epsilon) + bias. LayerNorm first takes away the mean.
void Transformer::normalize(const Norm& norm, std::span<float> out,
                            std::span<const float> x) const {
  const std::span<const float> gains = norm.gains;
  if (norm.type == NormType::kLayerNorm) {
    centre(out, x.first(gains.size()));
    x = out;
  }
  kernels_.apply_gains(out, x, inverse_rms(kernels_, x, gains.size(), shape_.norm_epsilon), gains);
  add(out, norm.bias);
}

// h = norm(x)
void Transformer::normalize_input(const Norm& norm, Range range) {
  for (size_t i = range.first; i < range.end; ++i) normalize(norm, h_[i], x_[i]);
  h_.renew(range);
}

// out = matrix * input + bias
void Transformer::apply_linear(const Linear& linear, Activations& out, MatrixInput& input,
                               Range range) {
  linear.matrix.multiply(kernels_, out[range], input, range);
  if (linear.bias.empty()) return;
  for (size_t i = range.first; i < range.end; ++i) add(out[i], linear.bias);
}

// head = norm(head), for each query or key, where the layer has such a norm
void Transformer::apply_qk_norm(const Norm& norm, Activations& heads, size_t count, Range range) {
  if (norm.type == NormType::kNone) return;
  for (size_t i = range.first; i < range.end; ++i) {
    for (size_t j = 0; j < count; ++j) {
      const std::span<float> head = heads[i].subspan(j * shape_.head_size, shape_.head_size);
      normalize(norm, head, head);
    }
  }
}

// head = rope(head), where the layer has rotary positions
void Transformer::apply_rope(RopeType rope, Activations& heads, Range range) {
  if (rope == RopeType::kNone) return;
  for (size_t i = range.first; i < range.end; ++i) kernels_.rotate(heads[i], cos_[i], sin_[i]);
}

// cache gains rope(norm(K h)) and V h
void Transformer::write_kv_cache(const Layer& layer, const Batch& batch) {
  apply_linear(layer.key, keys_, h_, batch.range);
  apply_linear(layer.value, values_, h_, batch.range);
  apply_qk_norm(layer.key_norm, keys_, shape_.key_value_heads, batch.range);
  apply_rope(layer.config.rope, keys_, batch.range);
  batch.show(Site::kKeys, keys_);
  batch.show(Site::kValues, values_);
  for (size_t i = batch.range.first; i < batch.range.end; ++i) {
    const Place& place = batch.places[i];
    place.pages.back()->store(batch.layer, place.position % page_size_, keys_[i], values_[i]);
  }
}

// x += O attend(rope(norm(Q h)))
void Transformer::add_attention(const Layer& layer, const Batch& batch) {
  apply_linear(layer.query, queries_, h_, batch.range);
  apply_qk_norm(layer.query_norm, queries_, shape_.heads, batch.range);
  apply_rope(layer.config.rope, queries_, batch.range);
  batch.show(Site::kQueries, queries_);
  // Neighbours that end in one page share all their pages, and so each load of a key or a value.
  Batch text = batch;
  for (; text.range.first < batch.range.end; text.range.first = text.range.end) {
    const auto page_of = [&](size_t i) { return batch.places[i].pages.back(); };
    auto& [first, end] = text.range;
    for (end = first + 1; end < batch.range.end && page_of(end) == page_of(first);) ++end;
    for (size_t head = 0; head < shape_.heads; ++head) attend(text, head);
  }
  batch.show(Site::kAttended, attended_);
  add_residual(layer.attention_output, attended_, batch.range);
}

// attended = values * softmax(keys * query / sqrt(head_size)), over the positions so far
void Transformer::attend(const Batch& batch, size_t head) {
  const size_t size = shape_.head_size;
  const size_t kv_head = head / (shape_.heads / shape_.key_value_heads);
  const auto [first, end] = batch.range;

  score_keys(batch, head, kv_head);
  const float scale = 1 / std::sqrt(static_cast<float>(size));
  for (size_t i = first; i < end; ++i) {
    const std::span<float> scores = scores_[i].first(pad_to_tile(batch.seen(i)));
    std::ranges::fill(scores.subspan(batch.seen(i)), -std::numeric_limits<float>::infinity());
    inverse_sums_[i] = 1 / kernels_.exponentiate(scores, scale);
    if (batch.observer != nullptr)
      batch.observer->see_attention(batch.layer, head, batch.seen(i) - 1, scores, inverse_sums_[i]);
  }
  mix_values(batch, kv_head);
  for (size_t i = first; i < end; ++i) {
    std::ranges::transform(head_[i].first(size), &attended_[i][head * size],
                           [inverse = inverse_sums_[i]](float x) { return x * inverse; });
  }
}

// scores = keys * query
void Transformer::score_keys(const Batch& batch, size_t head, size_t kv_head) {
  const size_t size = shape_.head_size;
  const auto [first, end] = batch.range;
  size_t passed = 0;
  for (const KvPage* page : batch.places[first].pages) {
    for (size_t i = first; i < end; ++i) {
      const size_t rows = std::min(page_size_, pad_to_tile(batch.seen(i) - passed));
      products_[i] = {scores_[i].subspan(passed, rows), queries_[i].subspan(head * size, size)};
    }
    kernels_.multiply_float({&products_[first], end - first}, page->keys(batch.layer, kv_head));
    passed += page_size_;
  }
}

// head = values * scores
void Transformer::mix_values(const Batch& batch, size_t kv_head) {
  const auto [first, end] = batch.range;
  size_t passed = 0;
  for (const KvPage* page : batch.places[first].pages) {
    for (size_t i = first; i < end; ++i) {
      const size_t columns = std::min(page_size_, batch.seen(i) - passed);
      products_[i] = {head_[i], scores_[i].subspan(passed, columns), passed > 0};
    }
    kernels_.multiply_float({&products_[first], end - first}, page->values(batch.layer, kv_head));
    passed += page_size_;
  }
}

// x += Down (silu(Gate h) * Up h), or Down gelu(Up h)
void Transformer::add_mlp(const Layer& layer, const Batch& batch) {
  const Range range = batch.range;
  if (layer.config.activation == Activation::kSwiGlu) {
    apply_linear(layer.gate, hidden_, h_, range);
    apply_linear(layer.up, up_, h_, range);
    batch.show(Site::kGate, hidden_);
    batch.show(Site::kUp, up_);
    kernels_.swiglu(hidden_[range], up_[range]);
  } else {
    apply_linear(layer.up, hidden_, h_, range);
    kernels_.gelu(hidden_[range]);
  }
  batch.show(Site::kHidden, hidden_);
  add_residual(layer.down, hidden_, range);
}

// x += matrix * input + bias
void Transformer::add_residual(const Linear& linear, MatrixInput& input, Range range) {
  input.renew(range);
  apply_linear(linear, update_, input, range);
  kernels_.combine(x_[range], 1, x_[range], 1, update_[range]);
}

}  // namespace tokenstep
