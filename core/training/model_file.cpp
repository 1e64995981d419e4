#include "training/model_file.h"

namespace tokenstep {
namespace {

constexpr size_t kControlTokens = 3;

uint32_t as_stored(size_t number) { return static_cast<uint32_t>(number); }

void write_shape(gguf::Writer& file, const Shape& shape) {
  file.add("llama.context_length", as_stored(shape.window));
  file.add("llama.embedding_length", as_stored(shape.width));
  file.add("llama.block_count", as_stored(shape.layers));
  file.add("llama.feed_forward_length", as_stored(shape.hidden));
  file.add("llama.attention.head_count", as_stored(shape.heads));
  file.add("llama.attention.head_count_kv", as_stored(shape.heads));
  file.add("llama.attention.layer_norm_rms_epsilon", shape.norm_epsilon);
  file.add("llama.rope.freq_base", static_cast<float>(shape.rope.value_or(Rope{}).base));
  file.add("llama.rope.dimension_count", as_stored(shape.head_size));
}

void write_vocabulary(gguf::Writer& file, const Tokenizer& tokenizer) {
  std::vector<std::string> tokens(tokenizer.size());
  for (Token id = 0; id < tokenizer.size(); ++id)
    tokens[id] = tokenizer.spelling(id) == " " ? "\u2581" : tokenizer.spelling(id);
  std::vector<int32_t> types(tokens.size(), 1);
  tokens.insert(tokens.end(), {"<unk>", "<s>", "</s>"});
  types.insert(types.end(), {2, 3, 3});
  file.add("tokenizer.ggml.model", "llama");
  file.add("tokenizer.ggml.tokens", tokens);
  file.add("tokenizer.ggml.scores", std::vector<float>(tokens.size()));
  file.add("tokenizer.ggml.token_type", types);
  file.add("tokenizer.ggml.unknown_token_id", as_stored(tokenizer.size()));
  file.add("tokenizer.ggml.bos_token_id", as_stored(tokenizer.size() + 1));
  file.add("tokenizer.ggml.eos_token_id", as_stored(tokenizer.size() + 2));
  file.add_flag("tokenizer.ggml.add_bos_token", false);
  file.add_flag("tokenizer.ggml.add_space_prefix", false);
}

}  // namespace

gguf::Writer model_file(const Parameters& parameters, std::span<const float> weights,
                        const Tokenizer& tokenizer, Token rarest, std::string_view name) {
  gguf::Writer file;
  file.add("general.architecture", "llama");
  file.add("general.name", name);
  file.add("general.file_type", uint32_t{0});
  write_shape(file, parameters.shape);
  write_vocabulary(file, tokenizer);
  for (const Tensor& tensor : parameters.all) {
    std::vector parts{tensor.flat(weights)};
    if (tensor.name == parameters.embedding.name || tensor.name == parameters.output.name)
      parts.insert(parts.end(), kControlTokens, tensor.grid(weights)[rarest]);
    file.add_tensor(tensor.name, tensor.columns, std::move(parts));
  }
  return file;
}

}  // namespace tokenstep
