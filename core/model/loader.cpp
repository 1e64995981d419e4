#include "model/loader.h"

#include <algorithm>
#include <utility>

#include "model/refusal.h"
#include "model/shape_reader.h"
#include "model/vocabulary.h"
#include "model/weights.h"

namespace tokenstep {
namespace {

constexpr TensorNames kGgufNames{
    .embedding = "token_embd",
    .positions = "position_embd",
    .final_norm = "output_norm",
    .output = "output",
    .layer = "blk.",
    .attention_norm = "attn_norm",
    .qkv = "attn_qkv",
    .query = "attn_q",
    .key = "attn_k",
    .value = "attn_v",
    .query_norm = "attn_q_norm",
    .key_norm = "attn_k_norm",
    .attention_output = "attn_output",
    .mlp_norm = "ffn_norm",
    .gate = "ffn_gate",
    .up = "ffn_up",
    .down = "ffn_down",
};

}  // namespace

void ModelLoader::feed(Bytes bytes) {
  constexpr size_t kLargestHeader = 64U << 20U;
  fed_ += bytes.size();
  if (has_header_) {
    if (fed_ > longest_) gguf::damaged(Message("bytesAfterTensors"));
    read_more_vocabulary();
    rows_.feed(bytes);
    return;
  }
  start_.insert(start_.end(), bytes.begin(), bytes.end());
  if (start_.size() < next_try_) return;
  try {
    read_header();
  } catch (const CutShort&) {
    if (start_.size() >= kLargestHeader) gguf::damaged(Message("longHeader"));
    // A header does not state its length. Doubling keeps the tries linear in all.
    next_try_ = 2 * start_.size();
  }
}

Model ModelLoader::finish() {
  if (!has_header_) read_header();
  while (!start_.empty()) read_more_vocabulary();
  if (!rows_.is_complete()) throw CutShort();
  return std::move(model_);
}

void ModelLoader::read_header() {
  gguf::File file(start_);
  const Architecture architecture = architecture_named(file.string("general.architecture"));
  const double parts = file.number("split.count", 1);
  if (parts > 1) refuse_key("split.count", parts);
  Vocabulary vocabulary = read_vocabulary(file);
  model_.name = file.string("general.name", "").substr(0, 200);
  model_.shape = read_shape(file, architecture, vocabulary);
  expect_weights(file, architecture);
  has_header_ = true;
  read_more_ = std::move(vocabulary).hand_to(model_);
  rows_.feed(start_);
}

void ModelLoader::expect_weights(gguf::File& file, const Architecture& architecture) {
  AwaitedWeights weights(model_, architecture, kGgufNames, file.has_tensor("output.weight"),
                         precision_);
  for (Destination& each : weights.all()) {
    const gguf::Tensor tensor = file.take_tensor(each.name, each.rows, each.columns);
    longest_ = std::max(longest_, tensor.end() + gguf::kLargestAlignment);
    weights.expect(each, tensor, rows_);
  }
  if (const auto leftover = file.leftover_tensor()) refuse_tensor(*leftover, architecture.title);
  weights.check_memory();
}

void ModelLoader::read_more_vocabulary() {
  if (read_more_ && !read_more_(model_)) return;
  read_more_ = nullptr;
  start_ = std::vector<uint8_t>();
}

Model load_model(Bytes bytes) {
  ModelLoader loader;
  loader.feed(bytes);
  return loader.finish();
}

}  // namespace tokenstep
