#pragma once

#include <array>
#include <span>

#include "model/kv_page.h"
#include "model/model.h"
#include "model/observer.h"
#include "model/rotary.h"

namespace tokenstep {

// The forward pass and its scratch space, which is allocated once.
class Transformer {
 public:
  // A token to be read, and the pages of its text up to the one that it lies in.
  struct Place {
    Token token;
    size_t position;
    std::span<KvPage* const> pages;
  };

  // The model must outlive the transformer.
  Transformer(const Model& model, const kernels::Kernels& kernels);

  // Writes the logits that follow each of the last of `tokens`, as many as there is room for. The
  // pages already hold the first `known` tokens, which are none of those, and gain the rest.
  // known < tokens.size() <= window.
  void forward(std::span<float> logits, std::span<KvPage* const> pages,
               std::span<const Token> tokens, size_t known, Observer* observer = nullptr);

  // Reads a batch of tokens of any texts. Each one's pages hold all before it, but for what the
  // batch itself has. `logits_at` then gives what follows each.
  void forward(std::span<const Place> places);
  void logits_at(std::span<float> logits, size_t place);

  // The logits that would follow, were this the residual stream after the last layer.
  void unembed(std::span<float> logits, std::span<const float> state);

  // Tokens are read in batches so that each weight is fetched once for many positions. A position's
  // arithmetic is the same in any batch.
  static constexpr size_t kBatchSize = 32;

 private:
  struct Batch {
    std::span<const Place> places;
    Range range;
    Observer* observer;  // Only of a batch that is one text's.
    size_t layer = 0;

    // How many positions the batch's i-th token attends to.
    [[nodiscard]] size_t seen(size_t i) const { return places[i].position + 1; }

    void show(Site site, Activations& vectors) const {
      if (observer == nullptr || range.first == range.end) return;
      observer->see(layer, site, places[range.first].position, seen(range.end - 1), vectors[range]);
    }
  };

  // The last `wanted` tokens go through all of the last layer.
  void run_layers(Batch& batch, size_t wanted);
  void normalize_output(const Batch& batch);
  void embed(std::span<const Place> places);
  void normalize(const Norm& norm, std::span<float> out, std::span<const float> x) const;
  void normalize_input(const Norm& norm, Range range);
  void apply_linear(const Linear& linear, Activations& out, MatrixInput& input, Range range);
  void apply_qk_norm(const Norm& norm, Activations& heads, size_t count, Range range);
  void apply_rope(RopeType rope, Activations& heads, Range range);
  void write_kv_cache(const Layer& layer, const Batch& batch);
  void add_attention(const Layer& layer, const Batch& batch);
  void attend(const Batch& batch, size_t head);
  void score_keys(const Batch& batch, size_t head, size_t kv_head);
  void mix_values(const Batch& batch, size_t kv_head);
  void add_mlp(const Layer& layer, const Batch& batch);
  void add_residual(const Linear& linear, MatrixInput& input, Range range);

  const Model& model_;
  const Shape& shape_;
  const kernels::Kernels& kernels_;
  size_t page_size_;
  Rotary rotary_;

  Activations x_;              // The residual stream.   [batch][width]
  MatrixInput h_;              // x, normalised.         [batch][width]
  Activations cos_, sin_;      // Rotary factors.        [batch][query_width]
  Activations queries_;        //                        [batch][query_width]
  Activations keys_, values_;  //                        [batch][key_width]
  MatrixInput attended_;       // What attention read.   [batch][query_width]
  MatrixInput hidden_;         // Inside the MLP.        [batch][hidden]
  Activations up_;             //                        [batch][hidden]
  Activations update_;         // About to be added to x [batch][width]
  Activations row_logits_;     //                        [a few][token_rows]
  Activations scores_;         // One head's attention.  [batch][window]
  Activations head_;           // One head's result.     [batch][head_size]
  size_t outputs_end_ = 0;     // Where the batch in `h_` ends,
  Range unembedded_{};         // and which of it `row_logits_` holds.
  std::array<Place, kBatchSize> places_{};
  std::array<float, kBatchSize> inverse_sums_{};  // 1 / the sum of each row of scores.
  std::array<kernels::FloatProduct, kBatchSize> products_{};
};

}  // namespace tokenstep
