#include "model/loader.h"

#include <functional>
#include <limits>

#include "model/predictor.h"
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
  CHECK(model.layers.size() == 3);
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

TEST_CASE("a file gives the same bits in pieces of any size") {
  const std::vector<Token> text{2, 3, 1, 6};
  for (const TensorType type : {kQ8, kF16}) {
    const auto file = TinyModel({.type = type}).bytes();
    const Model whole = load_model(file);
    // A row of Q8_0 has 34 bytes here, and one of F16 has 64.
    for (const size_t size : {1U, 7U, 33U, 34U, 35U, 64U, 1000U}) {
      CAPTURE(size);
      ModelLoader loader;
      for (size_t start = 0; start < file.size(); start += size) {
        loader.feed(Bytes(file).subspan(start, std::min(size, file.size() - start)));
        loader.feed({});
      }
      const Model pieced = loader.finish();
      CHECK(same_bits(Predictor(pieced).logits(text), Predictor(whole).logits(text)));
    }
  }
}

TEST_CASE("a long window is capped, at 8,192 or at what 128 MB of keys and values hold") {
  const auto window_of = [](const TinyModel::Size& size) {
    return load_model(TinyModel(size).bytes()).shape.window;
  };
  CHECK(window_of({.window = 8191}) == 8191);
  CHECK(window_of({.window = 131072}) == 8192);
  // Keys and values, of 4 bytes, in 8 layers of 32 heads padded to 16: 32 KB for each position.
  TinyModel::Size wide{.width = 64, .heads = 32, .key_value_heads = 32, .layers = 8};
  for (const auto& [trained, window] : {std::pair{4000U, 4000U}, {4096, 4096}, {4097, 4096}}) {
    wide.window = trained;
    CHECK(window_of(wide) == window);
  }
}

TEST_CASE("what is not GGUF is named for what it is") {
  const auto refuses = [](const std::string& file, const std::string& reason) {
    check_refused([&] { load_model(std::vector<uint8_t>(file.begin(), file.end())); }, reason);
  };
  refuses("", "empty");
  refuses("\n<!DOCTYPE html><title>404</title>", "HTML page");
  refuses("version https://git-lfs", "Git LFS pointer");
  refuses("Not Found", "starts with \"Not Found\"");
  refuses("GGUF" + raw<uint32_t>(1), "version");
  refuses("GGUF" + raw<uint32_t>(3) + raw(~uint64_t{0}) + raw<uint64_t>(0), "tensor count");
}

TEST_CASE("a refusal is data beside its English, and a file's braces are no slots") {
  TinyModel model;
  model.values["tokenizer.ggml.model"] = gguf_string("{key}");
  try {
    load_model(model.bytes());
    FAIL("It loaded.");
  } catch (const InputError& error) {
    const Message& message = error.message();
    CHECK(message.text ==
          "This model cannot be run: it sets tokenizer.ggml.model to \"{key}\", which is not "
          "supported.");
    CHECK(message.code == "modelCannotRun");
    CHECK(message.field.empty());
    const Message& reason = *std::get<std::shared_ptr<const Message>>(message.values.at(0).data);
    CHECK(reason.code == "unsupportedKey");
    CHECK(reason.values.at(1).slot == "value");
    CHECK(std::get<std::string>(reason.values.at(1).data) == "\"{key}\"");
  }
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
      {"general.architecture", gguf_string("mamba"), "architecture is \"mamba\""},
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
      {"tokenizer.ggml.tokens", tokens_ending("\xC0\x80"), "(token 7 is \"??\")"},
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
  // The numbers are those of GGMLQuantizationType in the gguf package.
  const std::map<uint32_t, std::string> other_types{
      {4, "type 4"}, {9, "Q8_1"},     {10, "Q2_K"},   {11, "Q3_K"},
      {15, "Q8_K"},  {16, "IQ2_XXS"}, {20, "IQ4_NL"}, {23, "IQ4_XS"},
      {29, "IQ1_M"}, {34, "TQ1_0"},   {39, "MXFP4"},  {999, "type 999"},
  };
  for (const auto& other : other_types) {
    refuses("\"blk.0.attn_q.weight\" is stored as " + other.second + ";",
            [&](Tensor& tensor) { tensor.type = other.first; });
  }
  refuses("whole Q4_K blocks", [](Tensor& tensor) { tensor.type = 12; });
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
