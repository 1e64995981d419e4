#include "model/model.h"

#include "model/kv_page.h"
#include "text/character_tokenizer.h"
#include "text/utf8.h"

namespace tokenstep {
namespace {

constexpr size_t kMostTokens = 1U << 18U;  // Lets subword models get as far as their refusal.
constexpr uint64_t kLargestWindowBytes = 128U << 20U;
constexpr char32_t kSpaceInGguf = U'\u2581';

[[noreturn]] void cannot_run(const std::string& reason) {
  throw InputError("This model cannot be run: " + reason + ".");
}

struct Vocabulary {
  std::u32string characters;
  std::vector<size_t> rows;
  size_t all_rows;
};

Vocabulary read_vocabulary(const gguf::File& file) {
  enum TokenType : uint8_t { kNormal = 1, kUserDefined = 4 };
  const auto tokens = file.strings("tokenizer.ggml.tokens", kMostTokens);
  const auto types = file.has_key("tokenizer.ggml.token_type")
                         ? file.numbers("tokenizer.ggml.token_type", kMostTokens)
                         : std::vector<double>(tokens.size(), kNormal);
  if (types.size() != tokens.size()) cannot_run("its tokens and token types differ in number");

  Vocabulary vocabulary{{}, {}, tokens.size()};
  for (size_t row = 0; row < tokens.size(); ++row) {
    if (types[row] != double{kNormal} && types[row] != double{kUserDefined}) continue;
    const auto character = single_character(tokens[row]);
    if (!character) {
      cannot_run("it has a subword vocabulary (token " + std::to_string(row) + " is " +
                 gguf::quoted(tokens[row]) + "), and each token must be one character");
    }
    vocabulary.characters += *character == kSpaceInGguf ? U' ' : *character;
    vocabulary.rows.push_back(row);
  }
  if (vocabulary.rows.empty()) cannot_run("its vocabulary holds no characters");
  return vocabulary;
}

size_t read_size(const gguf::File& file, const std::string& key, double least, double most,
                 std::optional<double> fallback = {}) {
  const double size = file.number(key, fallback);
  require_whole("The model's " + key, size, least, most);
  return static_cast<size_t>(size);
}

Shape read_shape(const gguf::File& file, size_t token_rows) {
  Shape shape{};
  shape.token_rows = token_rows;
  shape.width = read_size(file, "llama.embedding_length", 2, 4096);
  shape.hidden = read_size(file, "llama.feed_forward_length", 1, 16384);
  shape.layers = read_size(file, "llama.block_count", 1, 128);
  shape.window = read_size(file, "llama.context_length", 2, 2048);
  shape.heads = read_size(file, "llama.attention.head_count", 1, 128);
  const auto heads = static_cast<double>(shape.heads);
  shape.key_value_heads = read_size(file, "llama.attention.head_count_kv", 1, heads, heads);
  if (shape.width % (2 * shape.heads) != 0 || shape.heads % shape.key_value_heads != 0) {
    cannot_run("its width does not divide into its attention heads");
  }
  shape.head_size = shape.width / shape.heads;

  const auto head_size = static_cast<double>(shape.head_size);
  if (file.number("llama.rope.dimension_count", head_size) != head_size ||
      file.string("llama.rope.scaling.type", "none") != "none") {
    cannot_run("it uses partial or scaled rotary positions");
  }
  shape.rope_base = file.number("llama.rope.freq_base", 10000);
  require(shape.rope_base >= 1 && shape.rope_base <= 1e12, "The model's llama.rope.freq_base",
          "from 1 to 1e12", shape.rope_base);
  const double epsilon = file.number("llama.attention.layer_norm_rms_epsilon");
  require(epsilon >= 0 && epsilon <= 1, "The model's norm epsilon", "from 0 to 1", epsilon);
  shape.norm_epsilon = static_cast<float>(epsilon);
  if (KvPage::bytes_for(shape, shape.window) > kLargestWindowBytes) {
    cannot_run("its KV cache would take more than 128 MB");
  }
  return shape;
}

std::vector<float> read_norm(gguf::File& file, const std::string& name, const Shape& shape) {
  return read_floats(file.take_tensor(name + ".weight", 1, shape.width));
}

Block read_block(gguf::File& file, const Shape& shape, size_t layer) {
  const std::string prefix = "blk." + std::to_string(layer) + ".";
  const auto matrix = [&](const char* name, size_t rows, size_t columns) {
    return Matrix(file.take_tensor(prefix + name + ".weight", rows, columns));
  };
  const size_t key_width = shape.key_value_heads * shape.head_size;
  return {
      .attention_norm = read_norm(file, prefix + "attn_norm", shape),
      .query = matrix("attn_q", shape.width, shape.width),
      .key = matrix("attn_k", key_width, shape.width),
      .value = matrix("attn_v", key_width, shape.width),
      .attention_output = matrix("attn_output", shape.width, shape.width),
      .mlp_norm = read_norm(file, prefix + "ffn_norm", shape),
      .gate = matrix("ffn_gate", shape.hidden, shape.width),
      .up = matrix("ffn_up", shape.hidden, shape.width),
      .down = matrix("ffn_down", shape.width, shape.hidden),
  };
}

}  // namespace

Model load_model(Bytes bytes) {
  gguf::File file(bytes);
  const std::string_view architecture = file.string("general.architecture");
  if (architecture != "llama") {
    cannot_run("its architecture is " + gguf::quoted(architecture) + ", not \"llama\"");
  }
  Vocabulary vocabulary = read_vocabulary(file);
  const Shape shape = read_shape(file, vocabulary.all_rows);

  const auto by_token = [&](const char* name) {
    return file.take_tensor(name, shape.token_rows, shape.width);
  };
  const gguf::Tensor embedding = by_token("token_embd.weight");
  std::vector<Block> blocks;
  blocks.reserve(shape.layers);
  for (size_t layer = 0; layer < shape.layers; ++layer) {
    blocks.push_back(read_block(file, shape, layer));
  }
  Model model{
      .name = std::string(file.string("general.name", "").substr(0, 200)),
      .shape = shape,
      .tokenizer = std::make_unique<CharacterTokenizer>(std::move(vocabulary.characters)),
      .row_of_token = std::move(vocabulary.rows),
      .embedding = read_floats(embedding),
      .blocks = std::move(blocks),
      .final_norm = read_norm(file, "output_norm", shape),
      .unembedding =
          Matrix(file.has_tensor("output.weight") ? by_token("output.weight") : embedding),
  };
  // To ignore a bias or an expert would give wrong logits without a word.
  if (const auto leftover = file.leftover_tensor()) {
    cannot_run("its tensor " + gguf::quoted(*leftover) + " is not part of the plain Llama layout");
  }
  return model;
}

}  // namespace tokenstep
