// The figures are llama.cpp's (build 8646, CPU, F32 cache, no flash attention) for the same files:
// llama_tokenize with add_special, llama_decode, then llama_get_logits_ith without the control
// token's row. Its files had add_bos_token and add_space_prefix false wherever these lack them.

#include <cmath>

#include "engine.h"
#include "support/helpers.h"
#include "support/tiny_model.h"

using namespace tokenstep;

namespace {

using Keys = std::map<std::string, std::string>;
using FloatLogits = std::vector<float>;

constexpr const char16_t* kPrompt = u"abc de\nbad cab";
constexpr const char* kType = "llama.rope.scaling.type";
constexpr const char* kFactor = "llama.rope.scaling.factor";
constexpr const char* kOldFactor = "llama.rope.scale_linear";
constexpr const char* kGain = "llama.rope.scaling.attn_factor";
constexpr const char* kAddStart = "tokenizer.ggml.add_bos_token";
constexpr const char* kStart = "tokenizer.ggml.bos_token_id";
constexpr const char* kAddSpace = "tokenizer.ggml.add_space_prefix";

std::vector<uint8_t> file_with(const Keys& keys) {
  TinyModel tiny({.type = kF32});
  for (const auto& [key, value] : keys) tiny.values[key] = value;
  return tiny.bytes();
}

FloatLogits logits_of(const Keys& keys, const std::u16string& prompt = kPrompt) {
  Engine engine(file_with(keys));
  const auto logits = engine.logits(prompt);
  return {logits.begin(), logits.end()};
}

Keys lead_in_keys() {
  return {{kAddStart, gguf_bool(true)}, {kStart, gguf_u32(0)}, {kAddSpace, gguf_bool(true)}};
}

}  // namespace

TEST_CASE("a key that is applied gives llama.cpp's logits") {
  const FloatLogits by_four{1.7481F, 1.1119F, 0.6968F, -0.0612F, -0.3847F, -1.4237F, -1.7005F};
  const FloatLogits amplified{0.0922F, 1.0855F, 0.7094F, -0.5666F, 0.4855F, -0.5994F, -0.2238F};
  struct Row {
    std::string why;
    Keys keys;
    FloatLogits logits;
  };
  const std::vector<Row> rows{
      {"no key", {}, {2.7164F, 0.6977F, 0.6156F, 1.4213F, -0.8711F, -2.0284F, -2.6589F}},
      {"linear", {{kType, gguf_string("linear")}, {kFactor, gguf_f32(4)}}, by_four},
      {"a factor with no type", {{kFactor, gguf_f32(4)}}, by_four},
      {"the older key", {{kOldFactor, gguf_f32(4)}}, by_four},
      {"the newer key wins", {{kFactor, gguf_f32(4)}, {kOldFactor, gguf_f32(2)}}, by_four},
      {"a factor below 1",
       {{kFactor, gguf_f32(0.5F)}},
       {1.1020F, 1.1180F, 1.5547F, 0.4529F, -0.7356F, -2.3997F, -3.3961F}},
      {"attn_factor", {{kGain, gguf_f32(1.5F)}}, amplified},
      {"attn_factor with no scaling",
       {{kGain, gguf_f32(1.5F)}, {kType, gguf_string("none")}},
       amplified},
      {"all three rotary numbers",
       {{kGain, gguf_f32(1.5F)}, {kFactor, gguf_f32(4)}, {"llama.rope.freq_base", gguf_f32(500)}},
       {0.1878F, 1.1762F, 0.8635F, -0.5962F, 0.1850F, -0.4427F, 0.1591F}},
      {"a start token",
       {{kAddStart, gguf_bool(true)}, {kStart, gguf_u32(0)}},
       {1.6726F, 0.2140F, 1.2704F, 0.2524F, -1.5791F, -1.6767F, -1.6765F}},
      {"the default start token",
       {{kAddStart, gguf_bool(true)}},
       {0.1201F, 0.4500F, 0.0465F, -0.6628F, -0.0140F, -1.3931F, -1.2402F}},
      {"a space prefix",
       {{kAddSpace, gguf_bool(true)}},
       {0.2717F, 0.5107F, 0.2206F, 0.1655F, -0.5424F, 0.1081F, -0.7368F}},
      {"a start token, then a space",
       lead_in_keys(),
       {-0.1686F, 0.6989F, 0.8704F, -0.5234F, -0.5933F, 0.0467F, -0.8504F}},
  };
  for (const Row& row : rows) {
    CAPTURE(row.why);
    check_near(logits_of(row.keys), row.logits, 1e-4F);
  }
}

TEST_CASE("a key that changes nothing in llama.cpp changes no bit") {
  const std::vector<Keys> rows{
      {{kType, gguf_string("linear")}, {kFactor, gguf_f32(1)}},
      {{kType, gguf_string("yarn")}, {kFactor, gguf_f32(1)}},
      {{kType, gguf_string("longrope")}},
      {{kType, gguf_string("none")}, {kFactor, gguf_f32(4)}},
      {{kFactor, gguf_f32(0)}, {kOldFactor, gguf_f32(2)}},
      {{kOldFactor, gguf_f32(1)}, {kGain, gguf_f32(1)}},
      {{"llama.attention.causal", gguf_bool(true)}, {"llama.expert_count", gguf_u32(0)}},
      {{"llama.attention.key_length", gguf_u32(16)},
       {"llama.attention.value_length", gguf_u32(16)}},
      {{"llama.feed_forward_length", gguf_i32s({64, 64})},
       {"llama.attention.head_count", gguf_i32s({2, 2})}},
      {{kAddStart, gguf_bool(false)}, {kAddSpace, gguf_bool(false)}},
      {{"tokenizer.ggml.add_eos_token", gguf_bool(false)}, {"split.count", gguf_u32(1)}},
      {{"tokenizer.ggml.suppress_tokens", gguf_i32s({})}},
      // llama.cpp uses these only for other architectures, or for embeddings.
      {{"llama.attention.sliding_window", gguf_u32(2)}, {"llama.pooling_type", gguf_u32(2)}},
      {{"llama.attention.scale", gguf_f32(0.5F)}, {"llama.attention.clamp_kqv", gguf_f32(0.5F)}},
      {{"llama.attention.max_alibi_bias", gguf_f32(0.5F)}, {"llama.logit_scale", gguf_f32(0.5F)}},
  };
  const FloatLogits plain = logits_of({});
  for (const Keys& keys : rows) {
    CAPTURE(keys.rbegin()->first);
    CHECK(same_bits(logits_of(keys), plain));
  }
}

TEST_CASE("a key that cannot be applied is refused by name") {
  const std::vector<std::pair<Keys, std::string>> rows{
      {{{"llama.attention.causal", gguf_bool(false)}}, "llama.attention.causal to false"},
      {{{"llama.attention.key_length", gguf_u32(8)}}, "llama.attention.key_length to 8"},
      {{{"llama.attention.value_length", gguf_u32(32)}}, "llama.attention.value_length to 32"},
      {{{"llama.expert_count", gguf_u32(8)}}, "llama.expert_count to 8"},
      {{{"llama.nextn_predict_layers", gguf_u32(1)}}, "llama.nextn_predict_layers to 1"},
      {{{"llama.rope.dimension_count", gguf_u32(8)}}, "llama.rope.dimension_count is 8"},
      {{{kType, gguf_string("yarn")}, {kOldFactor, gguf_f32(2)}}, "scaling.type is \"yarn\""},
      {{{kType, gguf_string("dynamic")}}, "scaling.type is \"dynamic\""},
      {{{kFactor, gguf_f32(-2)}}, "llama.rope.scaling.factor must be from 0.01"},
      {{{kOldFactor, gguf_f32(NAN)}}, "llama.rope.scale_linear must be"},
      {{{kGain, gguf_f32(INFINITY)}}, "attn_factor must be"},
      {{{"llama.attention.head_count_kv", gguf_i32s({2, 1})}}, "head_count_kv is not the same"},
      {{{"llama.feed_forward_length", gguf_i32s({})}}, "feed_forward_length is not the same"},
      {{{"split.count", gguf_u32(2)}}, "split.count to 2"},
      {{{"tokenizer.ggml.model", gguf_string("bert")}}, "tokenizer.ggml.model to \"bert\""},
      {{{"tokenizer.ggml.add_eos_token", gguf_bool(true)}}, "add_eos_token to true"},
      {{{"tokenizer.ggml.suppress_tokens", gguf_i32s({3, 4})}}, "suppress_tokens to [3, ...]"},
      {{{kAddStart, gguf_bool(true)}, {kStart, gguf_u32(8)}}, "bos_token_id must be"},
      {{{kAddStart, gguf_bool(true)}, {"llama.context_length", gguf_u32(2)}},
       "from 3 to 1073741824"},
      {{{kAddSpace, gguf_bool(true)},
        {"tokenizer.ggml.token_type", gguf_i32s({3, 1, 3, 1, 1, 1, 1, 1})}},
       "add_space_prefix to true"},
  };
  for (const auto& row : rows) {
    CAPTURE(row.second);
    check_refused([&] { load_model(file_with(row.first)); }, row.second);
  }
}

TEST_CASE("an empty prompt is read as the start token alone") {
  check_near(logits_of({{kAddStart, gguf_bool(true)}, {kStart, gguf_u32(0)}}, u""),
             FloatLogits{1.6646F, -0.9887F, -0.2076F, 1.9283F, -1.1981F, -0.6319F, -2.2634F},
             1e-4F);
}

TEST_CASE("a lead-in is no part of the text, and keeps its room as the window hops") {
  Engine engine(file_with(lead_in_keys()));
  CHECK(engine.vocabulary_size() == 7);
  CHECK(engine.encode(u"ab").tokens == std::vector<Token>{2, 3});
  check_refused([&] { engine.logits(std::vector<Token>{7}); }, "from 0 to 6");
  CHECK(engine.window() == 38);

  std::u16string text;
  for (size_t length = 1; length < 80; ++length) {
    text += TinyModel::kCharacters[length * length % 7];
    const size_t unseen = length <= 38 ? 0 : (length - 20) / 19 * 19;
    CHECK(engine.window_start(length) == unseen);
    CHECK(same_bits(engine.logits(text), widened(logits_of(lead_in_keys(), text.substr(unseen)))));
  }
}
