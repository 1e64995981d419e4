#include <functional>
#include <limits>

#include "model/model.h"
#include "support/helpers.h"
#include "support/tiny_model.h"

using namespace tokenstep;

TEST_CASE("the loader takes its dimensions and characters from the file") {
  const Model model = load_model(TinyModel({.width = 64, .hidden = 96, .layers = 3}).bytes());
  CHECK(model.name == "tiny");
  CHECK(model.shape.width == 64);
  CHECK(model.shape.hidden == 96);
  CHECK(model.shape.head_size == 32);
  CHECK(model.shape.window == 40);
  CHECK(model.blocks.size() == 3);
  CHECK(model.tokenizer->size() == 7);
  CHECK(model.tokenizer->encode(u"\n abcde").tokens == std::vector<Token>{0, 1, 2, 3, 4, 5, 6});
}

TEST_CASE("a file cut short anywhere is refused") {
  const auto whole = TinyModel({.layers = 1}).bytes();
  for (size_t size = 0; size < whole.size(); size += size < 1500 ? 1 : 101) {
    // A copy, so that the sanitizer sees any read past the cut.
    const std::vector<uint8_t> cut(whole.begin(), whole.begin() + static_cast<ptrdiff_t>(size));
    CHECK_THROWS_AS(load_model(cut), InputError);
  }
}

TEST_CASE("what is not GGUF is named for what it is") {
  const auto refuses = [](const std::string& file, const std::string& reason) {
    check_refused([&] { load_model(std::vector<uint8_t>(file.begin(), file.end())); }, reason);
  };
  refuses("", "empty");
  refuses("\n<!DOCTYPE html><title>404</title>", "HTML page");
  refuses("version https://git-lfs", "starts with \"version https://git-lfs\"");
  refuses("GGUF" + raw<uint32_t>(1), "version");
  refuses("GGUF" + raw<uint32_t>(3) + raw(~uint64_t{0}) + raw<uint64_t>(0), "tensor count");
}

TEST_CASE("a bad value is refused with its reason") {
  const std::string array = raw<uint32_t>(9);
  std::string nested = array;
  for (int depth = 0; depth < 1000; ++depth) nested += array + raw<uint64_t>(1);
  const auto tokens_ending = [](const std::string& last) {
    return gguf_strings({"<unk>", "\n", "▁", "a", "b", "c", "d", last});
  };
  struct Row {
    std::string key, value, reason;
  };
  const std::vector<Row> rows{
      {"general.architecture", gguf_string("gpt2"), "architecture is \"gpt2\""},
      {"general.architecture", gguf_u32(1), "wrong type"},
      {"general.alignment", gguf_u32(0), "alignment"},
      {"general.alignment", gguf_u32(24), "power of two"},
      {"llama.block_count", gguf_u32(0xFFFFFFFF), "block_count"},
      {"llama.block_count", gguf_u32(3), "lacks the tensor \"blk.2.attn_norm.weight\""},
      {"llama.block_count", gguf_u32(1), "not part of the plain Llama layout"},
      {"llama.attention.head_count", gguf_u32(0), "head_count"},
      {"llama.attention.head_count", gguf_u32(6), "does not divide"},
      {"llama.context_length", gguf_f32(std::numeric_limits<float>::quiet_NaN()), "got NaN"},
      {"llama.embedding_length", gguf_u32(64), "should be 8 by 64"},
      {"llama.rope.dimension_count", gguf_u32(8), "rotary"},
      {"llama.rope.freq_base", gguf_f32(0), "freq_base"},
      {"tokenizer.ggml.tokens", tokens_ending("the"), "subword"},
      {"tokenizer.ggml.tokens", tokens_ending("\xC0\x80"), "one character"},
      {"tokenizer.ggml.tokens", tokens_ending("a"), "twice"},
      {"tokenizer.ggml.tokens", gguf_strings({"a"}), "differ in number"},
      {"x", raw<uint32_t>(8) + raw(uint64_t{1} << 32U), "past its own end"},
      {"x", array + raw<uint32_t>(10) + raw(uint64_t{1} << 61U), "past its own end"},
      {"x", raw<uint32_t>(77), "wrong type"},
      {"x", nested, "too deeply"},
  };
  for (const Row& row : rows) {
    CAPTURE(row.reason);
    TinyModel model;
    model.values[row.key] = row.value;
    check_refused([&] { load_model(model.bytes()); }, row.reason);
  }
}

TEST_CASE("a bad tensor is refused with its reason") {
  using Tensor = TinyModel::Tensor;
  const auto refuses = [](const std::string& reason, const std::function<void(Tensor&)>& spoil) {
    CAPTURE(reason);
    TinyModel model;
    spoil(model.tensors.at("blk.0.attn_q.weight"));
    check_refused([&] { load_model(model.bytes()); }, reason);
  };
  refuses("Q4_K", [](Tensor& tensor) { tensor.type = 12; });
  refuses("should be 32 by 32", [](Tensor& tensor) { tensor.dimensions[1] += 1ULL << 32U; });
  refuses("should be 32 by 32", [](Tensor& tensor) { tensor.dimensions.push_back(2); });
  refuses("four dimensions", [](Tensor& tensor) { tensor.dimensions.resize(5, 1); });
  refuses("past its own end", [](Tensor& tensor) { tensor.offset_shift = 1ULL << 32U; });
  refuses("overlap", [](Tensor& tensor) { tensor.data.clear(); });
  refuses("NaN", [](Tensor& tensor) { tensor.data.replace(0, 2, raw<uint16_t>(0x7E00)); });

  TinyModel floats({.type = kF32});
  floats.tensors.at("output.weight")
      .data.replace(8, 4, raw(std::numeric_limits<float>::infinity()));
  check_refused([&] { load_model(floats.bytes()); },
                "\"output.weight\" holds a NaN or an infinite");
}
