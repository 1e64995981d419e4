#include "hub/config.h"

#include <algorithm>

#include "model/refusal.h"
#include "model/shape_reader.h"

namespace tokenstep::hub {
namespace {

constexpr TensorNames kLlamaNames{
    .embedding = "embed_tokens",
    .final_norm = "norm",
    .output = "lm_head",
    .layer = "layers.",
    .attention_norm = "input_layernorm",
    .query = "self_attn.q_proj",
    .key = "self_attn.k_proj",
    .value = "self_attn.v_proj",
    .query_norm = "self_attn.q_norm",
    .key_norm = "self_attn.k_norm",
    .attention_output = "self_attn.o_proj",
    .mlp_norm = "post_attention_layernorm",
    .gate = "mlp.gate_proj",
    .up = "mlp.up_proj",
    .down = "mlp.down_proj",
};

constexpr TensorNames kGpt2Names{
    .embedding = "wte",
    .positions = "wpe",
    .final_norm = "ln_f",
    .output = "lm_head",
    .layer = "h.",
    .attention_norm = "ln_1",
    .qkv = "attn.c_attn",
    .attention_output = "attn.c_proj",
    .mlp_norm = "ln_2",
    .up = "mlp.c_fc",
    .down = "mlp.c_proj",
    .are_layers_transposed = true,
};

// The tokenizer is read later, and may put a token before each text.
constexpr size_t kMostLeadIn = 1;

Stated stated(const Json& value, std::optional<double> fallback = {}) {
  return {value.path(), value.number(fallback)};
}

// Transformers computes rotary positions in 32 bits.
Stated as_float(Stated number) {
  if (std::abs(number.value) < 1e30) number.value = static_cast<float>(number.value);
  return number;
}

void require_one_of(const Json& value, std::initializer_list<std::string_view> names) {
  if (value.exists() && std::ranges::find(names, value.string()) == names.end()) value.refuse();
}

Config read_gpt2(const Json& config, const Architecture& architecture) {
  require_one_of(config["activation_function"], {"gelu_new", "gelu_pytorch_tanh", "gelu_fast"});
  config["scale_attn_weights"].require_flag(true);
  config["scale_attn_by_inverse_layer_idx"].require_flag(false);
  config["add_cross_attention"].require_flag(false);
  // Other layouts' names stand for GPT-2's own, and win over them.
  const auto size = [&](std::string_view own, std::string_view alias, double fallback) {
    return stated(config[config[alias].exists() ? alias : own], fallback);
  };
  StatedSizes sizes{.width = size("n_embd", "hidden_size", 768),
                    .layers = size("n_layer", "num_hidden_layers", 12),
                    .trained_window = size("n_positions", "max_position_embeddings", 1024),
                    .heads = size("n_head", "num_attention_heads", 12)};
  sizes.hidden = stated(config["n_inner"], 4 * sizes.width.value);
  sizes.key_value_heads = sizes.heads;
  Shape shape = checked_shape(sizes, architecture, kMostLeadIn);
  shape.norm_epsilon = checked_epsilon(config["layer_norm_epsilon"].number(1e-5));
  return {architecture, shape, &kGpt2Names, "transformer.",
          config["tie_word_embeddings"].flag(true)};
}

// Transformers 5 writes rope_parameters, where earlier ones wrote rope_scaling and rope_theta.
Rope read_rope(const Json& config) {
  const Json rope =
      config[config["rope_scaling"].key_count() > 0 ? "rope_scaling" : "rope_parameters"];
  const auto inherited = [&](std::string_view key) {
    return rope[key].exists() ? rope[key] : config[key];
  };
  if (rope["full_attention"].exists()) rope["full_attention"].refuse();
  inherited("partial_rotary_factor").require_number(1);
  const Json type = rope[rope["rope_type"].exists() ? "rope_type" : "type"];
  require_one_of(type, {"default", "linear"});
  const bool is_scaled = type.string("default") == "linear";
  return {.base = checked_rope_base(as_float(stated(inherited("rope_theta"), 10000))),
          .scaling = is_scaled ? checked_rope_scaling(as_float(stated(rope["factor"]))) : 1,
          .gain = 1};
}

// A sliding window changes nothing if it is no shorter than ours.
void refuse_sliding(const Json& config, const Shape& shape, bool is_qwen) {
  const auto window = static_cast<double>(shape.window);
  if (config["attention_chunk_size"].number(window) < window)
    config["attention_chunk_size"].refuse();
  const Json types = config["layer_types"];
  for (size_t i = 0; i < types.length(); ++i) require_one_of(types.at(i), {"full_attention"});
  if (types.exists()) return;
  if (!is_qwen) {
    if (config["sliding_window"].number(window) < window) config["sliding_window"].refuse();
  } else if (config["sliding_window"].number(4096) < window &&
             config["max_window_layers"].number(28) < static_cast<double>(shape.layers)) {
    config["use_sliding_window"].require_flag(false);
  }
}

// Qwen's layouts have Llama's keys and names.
Config read_llama(const Json& config, Architecture architecture) {
  require_one_of(config["hidden_act"], {"silu", "swish"});
  if (architecture.name != "qwen2") config["attention_bias"].require_flag(false);
  const bool is_qwen = architecture.name != "llama";
  if (!is_qwen) config["mlp_bias"].require_flag(false);
  // Only llama.cpp's converter puts the numbers that turn together side by side.
  for (LayerConfig& layer : architecture.layers) layer.rope = RopeType::kHalves;

  StatedSizes sizes{
      .width = stated(config["hidden_size"]),
      .layers = stated(config["num_hidden_layers"]),
      .trained_window = stated(config["max_position_embeddings"], is_qwen ? 32768 : 2048),
      .hidden = stated(config["intermediate_size"]),
      .heads = stated(config["num_attention_heads"])};
  sizes.key_value_heads = stated(config["num_key_value_heads"], sizes.heads.value);
  if (config["head_dim"].exists() || architecture.head_size == HeadSize::kStatedInFile)
    sizes.head_size = stated(config["head_dim"], 128);
  Shape shape = checked_shape(sizes, architecture, kMostLeadIn);
  shape.norm_epsilon = checked_epsilon(config["rms_norm_eps"].number(1e-6));
  shape.rope = read_rope(config);
  refuse_sliding(config, shape, is_qwen);
  return {architecture, shape, &kLlamaNames, "model.", config["tie_word_embeddings"].flag(false)};
}

// What `generate` reads that changes its tokens, each with the value that does nothing.
constexpr auto kSamplingKeys = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"do_sample", "false"},
    {"temperature", "1"},
    {"top_k", "0"},
    {"top_p", "1"},
    {"min_p", "0"},
    {"top_h", ""},
    {"typical_p", "1"},
    {"epsilon_cutoff", "0"},
    {"eta_cutoff", "0"},
    {"repetition_penalty", "1"},
    {"encoder_repetition_penalty", "1"},
    {"no_repeat_ngram_size", "0"},
    {"encoder_no_repeat_ngram_size", "0"},
    {"num_beams", "1"},
    {"length_penalty", "1"},
    {"early_stopping", "false"},
    {"penalty_alpha", "0"},
    {"dola_layers", ""},
    {"guidance_scale", "1"},
    {"max_length", "20"},
    {"max_new_tokens", ""},
    {"max_time", ""},
    {"min_length", "0"},
    {"min_new_tokens", "0"},
    {"stop_strings", ""},
    {"bad_words_ids", ""},
    {"force_words_ids", ""},
    {"sequence_bias", ""},
    {"suppress_tokens", ""},
    {"begin_suppress_tokens", ""},
    {"forced_bos_token_id", ""},
    {"forced_eos_token_id", ""},
    {"exponential_decay_length_penalty", ""},
    {"token_healing", "false"},
    {"watermarking_config", ""},
});

}  // namespace

Config read_config(const Json& config) {
  // The second is MLX's.
  for (const std::string_view key : {"quantization_config", "quantization"}) {
    if (config[key].exists()) throw InputError(Message("folderQuantised", key));
  }
  const Architecture architecture = architecture_named(config["model_type"].string());
  config["is_causal"].require_flag(true);
  Config read = architecture.name == "gpt2" ? read_gpt2(config, architecture)
                                            : read_llama(config, architecture);
  read.shape.token_rows = config["vocab_size"].whole(1, kMostTokens);
  return read;
}

std::vector<Token> read_ids(const Json& generation, std::string_view key, size_t token_rows) {
  const Json given = generation[key];
  std::vector<bool> is_listed(token_rows);
  std::vector<Token> ids;
  for (size_t i = 0; i < (given.is_list() ? given.length() : 1); ++i) {
    const Json value = given.is_list() ? given.at(i) : given;
    // A default such as GPT-2's 50256 often stays in the file of a smaller vocabulary.
    if (value.number(-1) < 0 || value.number() >= static_cast<double>(token_rows)) continue;
    const size_t id = value.whole(0, token_rows);
    if (!is_listed[id]) ids.push_back(static_cast<Token>(id));
    is_listed[id] = true;
  }
  return ids;
}

std::optional<Message> notice_of_sampling(const JsonFile& generation) {
  std::string list;
  for (const auto& [key, neutral] : kSamplingKeys) {
    const Json value = generation.root()[key];
    if (!value.exists() || value.spelled() == neutral) continue;
    if (value.is_list() && value.length() == 0) continue;
    list.append(list.empty() ? "" : ", ").append(key).append("=").append(value.spelled());
  }
  if (list.empty()) return std::nullopt;
  return Message("samplingIgnored", generation.name(), list);
}

}  // namespace tokenstep::hub
