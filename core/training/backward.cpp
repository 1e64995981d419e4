#include "training/backward.h"

#include "model/rotary.h"
#include "model/transformer.h"
#include "training/loss.h"

namespace tokenstep {

Backward::Backward(const Parameters& parameters, const kernels::Kernels& kernels)
    : parameters_(parameters),
      shape_(parameters.shape),
      kernels_(kernels),
      tape_(shape_, kernels),
      cos_(shape_.window, shape_.width),
      back_sin_(cos_),
      d_logits_(Transformer::kBatchSize, shape_.token_rows),
      d_x_(cos_),
      d_h_(cos_),
      d_attended_(cos_),
      d_queries_(cos_),
      d_keys_(cos_),
      d_values_(cos_),
      d_hidden_(shape_.window, shape_.hidden),
      d_scores_(shape_.window, shape_.window),
      values_by_column_(shape_.width, shape_.window) {
  Rotary rotary(shape_);
  for (size_t i = 0; i < shape_.window; ++i) rotary.factors(cos_[i], back_sin_[i], i);
  for (float& sin : back_sin_.all()) sin = -sin;
}

void Backward::add_start(Pieces& pieces) {
  tape_.add_start(pieces);
  pieces.emplace_back([this] { gradients_.resize(parameters_.count); });
}

void Backward::start_batch(std::span<const float> weights, size_t tokens) {
  weights_ = weights;
  share_ = 1 / static_cast<float>(tokens);
  std::ranges::fill(gradients_, 0.0F);
}

// out = matrix in, so d_matrix = d_out in^T and d_in = matrix^T d_out
void Backward::through_linear(const Tensor& matrix, Grid d_out, Grid in, Grid d_in,
                              bool adds_to_d_in) {
  kernels_.multiply_grids(matrix.grid(std::span(gradients_)), d_out.transposed(), in, true);
  kernels_.multiply_grids(d_in, d_out, matrix.grid(weights_), adds_to_d_in);
}

// h = norm(x), beside the residual stream's own way, so d_x gains what comes from d_h
void Backward::through_norm(const Tensor& gains, Activations& x) {
  for (size_t i = 0; i < shape_.window; ++i) {
    const float scale = inverse_rms(kernels_, x[i], shape_.width, shape_.norm_epsilon);
    kernels_.norm_backward(d_x_[i], gains.flat(std::span(gradients_)), d_h_[i], x[i],
                           gains.flat(weights_), scale);
  }
}

// loss = -ln softmax(logits)[target], so d_logits = softmax(logits) - [is the target]
double Backward::through_output(std::span<const float> logits, std::span<const Token> targets,
                                size_t first) {
  const size_t vocabulary = shape_.token_rows;
  double losses = 0;
  for (size_t i = 0; i < targets.size(); ++i) {
    const std::span<float> row = d_logits_[i];
    const auto [loss, sum] =
        softmax_loss(kernels_, row, logits.subspan(i * vocabulary, vocabulary), targets[i]);
    losses += loss;
    kernels_.to_probabilities(row, row, share_ / sum);
    row[targets[i]] -= share_;
  }
  const auto own_rows = [&](Activations& all) {
    return all.grid().part(first, 0, targets.size(), shape_.width);
  };
  through_linear(parameters_.output, d_logits_.grid().part(0, 0, targets.size(), vocabulary),
                 own_rows(tape_.at(shape_.layers, Site::kNormed)), own_rows(d_h_), false);
  return losses;
}

void Backward::through_final_norm() {
  std::ranges::fill(d_x_.all(), 0.0F);
  through_norm(parameters_.final_norm, tape_.at(shape_.layers, Site::kInput));
}

// x += Down (silu(Gate h) * Up h)
void Backward::through_mlp(size_t layer) {
  const Parameters::Block& block = parameters_.blocks[layer];
  const Grid h = tape_.at(layer, Site::kMlpNormed).grid();
  // These two become their own derivatives.
  Activations& gate = tape_.at(layer, Site::kGate);
  Activations& up = tape_.at(layer, Site::kUp);
  through_linear(block.down, d_x_.grid(), tape_.at(layer, Site::kHidden).grid(), d_hidden_.grid(),
                 false);
  kernels_.swiglu_backward(gate.all(), up.all(), d_hidden_.all());
  through_linear(block.gate, gate.grid(), h, d_h_.grid(), false);
  through_linear(block.up, up.grid(), h, d_h_.grid(), true);
  through_norm(block.mlp_norm, tape_.at(layer, Site::kMiddle));
}

// x += O attend(rope(Q h), rope(K h), V h)
void Backward::through_attention(size_t layer) {
  const Parameters::Block& block = parameters_.blocks[layer];
  through_linear(block.attention_output, d_x_.grid(), tape_.at(layer, Site::kAttended).grid(),
                 d_attended_.grid(), false);
  kernels_.transpose(values_by_column_.grid(), tape_.at(layer, Site::kValues).grid());
  for (size_t head = 0; head < shape_.heads; ++head) through_head(layer, head);
  kernels_.rotate(d_queries_.all(), cos_.all(), back_sin_.all());
  kernels_.rotate(d_keys_.all(), cos_.all(), back_sin_.all());

  const Grid h = tape_.at(layer, Site::kNormed).grid();
  through_linear(block.query, d_queries_.grid(), h, d_h_.grid(), false);
  through_linear(block.key, d_keys_.grid(), h, d_h_.grid(), true);
  through_linear(block.value, d_values_.grid(), h, d_h_.grid(), true);
  through_norm(block.attention_norm, tape_.at(layer, Site::kInput));
}

// attended = weights values, where weights = softmax(queries keys^T / sqrt(head_size))
// No position looks ahead, so this goes by bands of positions, and leaves out what is all zero.
void Backward::through_head(size_t layer, size_t head) {
  constexpr size_t kBand = kernels::kTileRows;
  const size_t window = shape_.window;
  const float scale = 1 / std::sqrt(static_cast<float>(kHeadSize));
  const auto own = [&](Activations& all, size_t first, size_t count) {
    return all.grid().part(first, head * kHeadSize, count, kHeadSize);
  };
  Activations& weights = tape_.attention(layer, head);

  for (size_t first = 0; first < window; first += kBand) {
    const size_t count = std::min(kBand, window - first);
    const size_t padded = first + kBand;
    kernels_.multiply_grids(
        d_scores_.grid().part(first, 0, count, padded), own(d_attended_, first, count),
        values_by_column_.grid().part(head * kHeadSize, 0, kHeadSize, padded), false);
    for (size_t i = first; i < first + count; ++i)
      kernels_.softmax_backward(d_scores_[i].first(padded), weights[i], scale);
    kernels_.multiply_grids(own(d_queries_, first, count),
                            d_scores_.grid().part(first, 0, count, first + count),
                            own(tape_.at(layer, Site::kKeys), 0, first + count), false);
  }
  for (size_t first = 0; first < window; first += kBand) {
    const size_t later = window - first;
    const size_t count = std::min(kBand, later);
    kernels_.multiply_grids(own(d_keys_, first, count),
                            d_scores_.grid().part(first, first, later, count).transposed(),
                            own(tape_.at(layer, Site::kQueries), first, later), false);
    kernels_.multiply_grids(own(d_values_, first, count),
                            weights.grid().part(first, first, later, count).transposed(),
                            own(d_attended_, first, later), false);
  }
}

void Backward::through_embedding(std::span<const Token> tokens) {
  const Grid d_embedding = parameters_.embedding.grid(std::span(gradients_));
  for (size_t i = 0; i < tokens.size(); ++i)
    kernels_.combine(d_embedding[tokens[i]], 1, d_embedding[tokens[i]], 1, d_x_[i]);
}

}  // namespace tokenstep
