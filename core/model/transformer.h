#pragma once

#include <array>
#include <span>

#include "model/kv_page.h"
#include "model/model.h"
#include "model/rotary.h"

namespace tokenstep {

// The forward pass and its scratch space, which is allocated once.
class Transformer {
 public:
  // The model must outlive the transformer.
  Transformer(const Model& model, const kernels::Kernels& kernels);

  // Writes the logits that follow each of the last of `tokens`, as many as there is room for. The
  // pages already hold the first `known` tokens, which are none of those, and gain the rest.
  // known < tokens.size() <= window. Given room, it also notes where the last token attended, as
  // [layer][head][position].
  void forward(std::span<float> logits, std::span<KvPage* const> pages,
               std::span<const Token> tokens, size_t known, std::span<float> attention = {});

 private:
  // Tokens are read in batches so that each weight is fetched once for many positions. A position's
  // arithmetic is the same in any batch.
  static constexpr size_t kBatch = 32;

  struct Pass {
    std::span<KvPage* const> pages;  // The batch lies in the last one.
    size_t layer;
    size_t start;  // The position of the batch's first token.
    Range range;
    std::span<float> attention;

    // How many positions the batch's i-th token attends to.
    [[nodiscard]] size_t seen(size_t i) const { return start + i + 1; }
  };

  // The last `wanted` tokens go through all of the last block.
  void read_batch(Pass pass, std::span<const Token> tokens, size_t wanted);
  void unembed(std::span<float> logits, Range range);
  void embed(std::span<const Token> tokens, size_t start);
  void normalize(const Norm& norm, Range range);
  void apply(const Linear& linear, Activations& out, MatrixInput& input, Range range);
  void place(Activations& heads, size_t count, const Norm& norm, Range range);
  void remember(const Block& block, const Pass& pass);
  void add_attention(const Block& block, const Pass& pass);
  void attend(const Pass& pass, size_t head);
  void score_keys(const Pass& pass, size_t head, size_t shared_head);
  void mix_values(const Pass& pass, size_t shared_head);
  void add_mlp(const Block& block, Range range);
  void add_product(const Linear& linear, MatrixInput& input, Range range);

  const Model& model_;
  const Shape& shape_;
  const kernels::Kernels& kernels_;
  size_t page_size_;
  Rotary rotary_;

  Activations x_;                       // The residual stream.   [batch][width]
  MatrixInput h_;                       // x, normalised.         [batch][width]
  Activations cos_, sin_;               // Rotary factors.        [batch][query_width]
  Activations queries_;                 //                        [batch][query_width]
  Activations keys_, values_;           //                        [batch][key_width]
  MatrixInput mixed_;                   // What attention read.   [batch][query_width]
  MatrixInput hidden_;                  // Inside the MLP.        [batch][hidden]
  Activations up_;                      //                        [batch][hidden]
  Activations update_;                  // About to be added to x [batch][width]
  Activations row_logits_;              //                        [wanted][token_rows]
  Activations weights_;                 // One head's attention.  [batch][window]
  Activations head_;                    // One head's result.     [batch][head_size]
  std::array<float, kBatch> shares_{};  // 1 / the sum of each row of weights.
  std::array<kernels::FloatProduct, kBatch> products_{};
};

}  // namespace tokenstep
