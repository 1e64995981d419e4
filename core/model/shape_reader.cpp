#include "model/shape_reader.h"

#include <algorithm>

#include "model/kv_page.h"
#include "model/refusal.h"

namespace tokenstep {
namespace {

constexpr uint64_t kLargestWindowBytes = 128U << 20U;
// Keeps the angles of the longest window within the range of portable::turn.
constexpr double kLeastStretch = 0.01;

size_t checked_size(const std::string& key, double size, double least, double most) {
  require_whole("The model's " + key, size, least, most);
  return static_cast<size_t>(size);
}

size_t read_size(const gguf::File& file, const std::string& key, double least, double most) {
  return checked_size(key, file.number(key), least, most);
}

// A file may give such a size once, or as a list with an entry for each layer.
size_t read_layer_size(const gguf::File& file, const std::string& key, size_t layers, double most,
                       std::optional<double> fallback = {}) {
  if (!file.has_list(key)) return checked_size(key, file.number(key, fallback), 1, most);
  const std::vector<double> sizes = file.numbers(key, layers);
  if (sizes.size() != layers || std::ranges::count(sizes, sizes.front()) != std::ssize(sizes)) {
    cannot_run("its " + key + " is not the same for every layer");
  }
  return checked_size(key, sizes.front(), 1, most);
}

double checked_number(const std::string& key, double number, double least, double most) {
  require(number >= least && number <= most, "The model's " + key,
          "from " + spell(least) + " to " + spell(most), number);
  return number;
}

[[noreturn]] void refuse_rotary(const std::string& key, const std::string& value) {
  cannot_run("it uses partial or scaled rotary positions (" + key + " is " + value + ")");
}

// As in llama.cpp: no type means linear, the newer key hides the older, and 0 means no scaling.
double read_stretch(const gguf::File& file) {
  const std::string type_key = "llama.rope.scaling.type";
  const std::string_view type = file.string(type_key, "linear");
  if (type == "none") return 1;
  std::string key = "llama.rope.scaling.factor";
  if (!file.has_key(key)) key = "llama.rope.scale_linear";
  const double factor = file.number(key, 0);
  const double stretch = factor == 0 ? 1 : checked_number(key, factor, kLeastStretch, 1e6);
  const bool is_idle = (type == "yarn" || type == "longrope") && stretch == 1;
  if (type != "linear" && !is_idle) refuse_rotary(type_key, gguf::quoted(type));
  return stretch;
}

Rope read_rope(const gguf::File& file, double head_size) {
  const std::string count_key = "llama.rope.dimension_count";
  const double count = file.number(count_key, head_size);
  if (count != head_size) refuse_rotary(count_key, spell(count));
  const std::string base_key = "llama.rope.freq_base";
  const std::string gain_key = "llama.rope.scaling.attn_factor";
  return {
      .base = checked_number(base_key, file.number(base_key, 10000), 1, 1e12),
      .stretch = read_stretch(file),
      .gain = checked_number(gain_key, file.number(gain_key, 1), 0, 100),
  };
}

void refuse_other_layouts(const gguf::File& file, double head_size) {
  require_neutral_flag(file, "llama.attention.causal", true);
  require_neutral(file, "llama.attention.key_length", head_size);
  require_neutral(file, "llama.attention.value_length", head_size);
  require_neutral(file, "llama.expert_count", 0);
  require_neutral(file, "llama.nextn_predict_layers", 0);
}

}  // namespace

Shape read_shape(const gguf::File& file, const Vocabulary& vocabulary) {
  Shape shape{};
  shape.token_rows = vocabulary.all_rows;
  shape.width = read_size(file, "llama.embedding_length", 2, 4096);
  shape.layers = read_size(file, "llama.block_count", 1, 128);
  // The window hops by halves, so the text needs two positions of it.
  const auto least_window = static_cast<double>(vocabulary.lead_in.size() + 2);
  shape.window = read_size(file, "llama.context_length", least_window, 2048);
  shape.hidden = read_layer_size(file, "llama.feed_forward_length", shape.layers, 16384);
  shape.heads = read_layer_size(file, "llama.attention.head_count", shape.layers, 128);
  const auto heads = static_cast<double>(shape.heads);
  shape.key_value_heads =
      read_layer_size(file, "llama.attention.head_count_kv", shape.layers, heads, heads);
  if (shape.width % (2 * shape.heads) != 0 || shape.heads % shape.key_value_heads != 0) {
    cannot_run("its width does not divide into its attention heads");
  }
  shape.head_size = shape.width / shape.heads;

  const auto head_size = static_cast<double>(shape.head_size);
  refuse_other_layouts(file, head_size);
  shape.rope = read_rope(file, head_size);
  const double epsilon = file.number("llama.attention.layer_norm_rms_epsilon");
  shape.norm_epsilon = static_cast<float>(checked_number("norm epsilon", epsilon, 0, 1));
  if (KvPage::bytes_for(shape, shape.window) > kLargestWindowBytes) {
    cannot_run("its KV cache would take more than 128 MB");
  }
  return shape;
}

}  // namespace tokenstep
