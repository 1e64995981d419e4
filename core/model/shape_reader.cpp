#include "model/shape_reader.h"

#include <algorithm>
#include <array>
#include <bit>

#include "model/kv_page.h"
#include "model/refusal.h"

namespace tokenstep {
namespace {

constexpr std::array<Layout, 3> kLayouts{{
    {.architecture = "llama",
     .title = "Llama",
     .positions = Positions::kRotaryPairs,
     .has_gate = true},
    {.architecture = "gpt2",
     .title = "GPT-2",
     .positions = Positions::kLearned,
     .centres_norms = true,
     .has_biases = true,
     .fuses_attention = true},
    {.architecture = "qwen3",
     .title = "Qwen3",
     .positions = Positions::kRotaryHalves,
     .has_gate = true,
     .norms_heads = true},
}};

constexpr size_t kLongestWindow = 8192;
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
double read_stretch(const gguf::File& file, const std::string& prefix) {
  const std::string type_key = prefix + "rope.scaling.type";
  const std::string_view type = file.string(type_key, "linear");
  if (type == "none") return 1;
  std::string key = prefix + "rope.scaling.factor";
  if (!file.has_key(key)) key = prefix + "rope.scale_linear";
  const double factor = file.number(key, 0);
  const double stretch = factor == 0 ? 1 : checked_number(key, factor, kLeastStretch, 1e6);
  const bool is_idle = (type == "yarn" || type == "longrope") && stretch == 1;
  if (type != "linear" && !is_idle) refuse_rotary(type_key, gguf::quoted(type));
  return stretch;
}

Rope read_rope(const gguf::File& file, const std::string& prefix, double head_size) {
  const std::string count_key = prefix + "rope.dimension_count";
  const double count = file.number(count_key, head_size);
  if (count != head_size) refuse_rotary(count_key, spell(count));
  const std::string base_key = prefix + "rope.freq_base";
  const std::string gain_key = prefix + "rope.scaling.attn_factor";
  return {
      .base = checked_number(base_key, file.number(base_key, 10000), 1, 1e12),
      .stretch = read_stretch(file, prefix),
      .gain = checked_number(gain_key, file.number(gain_key, 1), 0, 100),
  };
}

void refuse_other_layouts(const gguf::File& file, const std::string& prefix, double head_size) {
  require_neutral_flag(file, prefix + "attention.causal", true);
  require_neutral(file, prefix + "attention.key_length", head_size);
  require_neutral(file, prefix + "attention.value_length", head_size);
  require_neutral(file, prefix + "expert_count", 0);
  require_neutral(file, prefix + "nextn_predict_layers", 0);
}

size_t read_head_size(const gguf::File& file, const std::string& prefix, const Shape& shape) {
  const std::string key = prefix + "attention.key_length";
  const bool is_stated = shape.layout.norms_heads && file.has_key(key);
  const size_t size = is_stated ? read_size(file, key, 1, 256) : shape.width / shape.heads;
  // Rotation takes pairs, and a head's own norm takes whole registers.
  const size_t unit = shape.layout.norms_heads ? kernels::kLanes : 2;
  if ((!is_stated && shape.width % shape.heads != 0) || size % unit != 0 ||
      shape.heads % shape.key_value_heads != 0) {
    cannot_run("its width does not divide into its attention heads");
  }
  return size;
}

// It depends on the file alone, and not on the device, since it decides what the model sees.
size_t window_that_fits(const Shape& shape, size_t least) {
  size_t window = std::min(shape.trained_window, kLongestWindow);
  while (KvPage::bytes_for(shape, window) > kLargestWindowBytes) {
    window = std::bit_floor(window - 1);
    if (window < least) cannot_run("its KV cache would take more than 128 MB");
  }
  return window;
}

}  // namespace

Layout read_layout(const gguf::File& file) {
  const std::string_view name = file.string("general.architecture");
  for (const Layout& layout : kLayouts) {
    if (layout.architecture == name) return layout;
  }
  cannot_run("its architecture is " + gguf::quoted(name) + R"(, not "llama", "gpt2" or "qwen3")");
}

Shape read_shape(const gguf::File& file, const Layout& layout, const Vocabulary& vocabulary) {
  const std::string prefix = std::string(layout.architecture) + ".";
  Shape shape{.layout = layout};
  shape.token_rows = vocabulary.all_rows;
  shape.width = read_size(file, prefix + "embedding_length", 2, 4096);
  shape.layers = read_size(file, prefix + "block_count", 1, 128);
  // The window hops by halves, so the text needs two positions of it.
  const size_t least_window = vocabulary.lead_in.size() + 2;
  shape.trained_window =
      read_size(file, prefix + "context_length", static_cast<double>(least_window), 1U << 30U);
  shape.hidden = read_layer_size(file, prefix + "feed_forward_length", shape.layers, 16384);
  shape.heads = read_layer_size(file, prefix + "attention.head_count", shape.layers, 128);
  const auto heads = static_cast<double>(shape.heads);
  shape.key_value_heads =
      read_layer_size(file, prefix + "attention.head_count_kv", shape.layers, heads, heads);
  shape.head_size = read_head_size(file, prefix, shape);
  shape.window = window_that_fits(shape, least_window);

  const auto head_size = static_cast<double>(shape.head_size);
  refuse_other_layouts(file, prefix, head_size);
  if (shape.rotates()) shape.rope = read_rope(file, prefix, head_size);
  const double epsilon =
      file.number(prefix + (layout.centres_norms ? "attention.layer_norm_epsilon"
                                                 : "attention.layer_norm_rms_epsilon"));
  shape.norm_epsilon = static_cast<float>(checked_number("norm epsilon", epsilon, 0, 1));
  return shape;
}

}  // namespace tokenstep
