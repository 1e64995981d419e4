#include "model/shape_reader.h"

#include <algorithm>
#include <bit>

#include "model/kv_page.h"
#include "model/refusal.h"

namespace tokenstep {
namespace {

constexpr size_t kMostLayers = 128;
constexpr size_t kLongestWindow = 8192;
constexpr uint64_t kLargestWindowBytes = 128U << 20U;
// Keeps the angles of the longest window within the range of portable::turn.
constexpr double kLeastScaling = 0.01;

size_t checked_size(const Stated& size, size_t least, size_t most) {
  return checked_whole(Message("ofModel", size.key), size.value, least, most);
}

Stated stated_in(const gguf::File& file, const std::string& key,
                 std::optional<double> fallback = {}) {
  return {key, file.number(key, fallback)};
}

// A file may give such a size once, or as a list with an entry for each layer.
Stated read_layer_size(const gguf::File& file, const std::string& key, const Stated& layers,
                       std::optional<double> fallback = {}) {
  if (!file.has_list(key)) return stated_in(file, key, fallback);
  const size_t count = checked_size(layers, 1, kMostLayers);
  const std::vector<double> sizes = file.numbers(key, count);
  if (sizes.size() != count || std::ranges::count(sizes, sizes.front()) != std::ssize(sizes)) {
    cannot_run(Message("unevenLayers", key));
  }
  return {key, sizes.front()};
}

StatedSizes read_sizes(const gguf::File& file, const std::string& prefix,
                       const Architecture& architecture) {
  StatedSizes sizes{.width = stated_in(file, prefix + "embedding_length"),
                    .layers = stated_in(file, prefix + "block_count"),
                    .trained_window = stated_in(file, prefix + "context_length")};
  sizes.hidden = read_layer_size(file, prefix + "feed_forward_length", sizes.layers);
  sizes.heads = read_layer_size(file, prefix + "attention.head_count", sizes.layers);
  sizes.key_value_heads =
      read_layer_size(file, prefix + "attention.head_count_kv", sizes.layers, sizes.heads.value);
  const std::string key = prefix + "attention.key_length";
  if (architecture.head_size == HeadSize::kStatedInFile && file.has_key(key))
    sizes.head_size = stated_in(file, key);
  return sizes;
}

double checked_number(const Message& name, double number, double least, double most) {
  if (number >= least && number <= most) return number;
  refuse(name, Message("fromTo", least, most), number);
}

double checked_number(const Stated& number, double least, double most) {
  return checked_number(Message("ofModel", number.key), number.value, least, most);
}

// As in llama.cpp: no type means linear, the newer key hides the older, and 0 means no scaling.
double read_scaling(const gguf::File& file, const std::string& prefix) {
  const std::string type_key = prefix + "rope.scaling.type";
  const std::string_view type = file.string(type_key, "linear");
  if (type == "none") return 1;
  std::string key = prefix + "rope.scaling.factor";
  if (!file.has_key(key)) key = prefix + "rope.scale_linear";
  const double scaling = file.number(key, 0) == 0 ? 1 : checked_rope_scaling(stated_in(file, key));
  const bool is_idle = (type == "yarn" || type == "longrope") && scaling == 1;
  if (type != "linear" && !is_idle) cannot_run(Message("scaledRope", type_key, gguf::quoted(type)));
  return scaling;
}

Rope read_rope(const gguf::File& file, const std::string& prefix, double head_size) {
  const std::string count_key = prefix + "rope.dimension_count";
  const double count = file.number(count_key, head_size);
  if (count != head_size) cannot_run(Message("scaledRope", count_key, count));
  return {
      .base = checked_rope_base(stated_in(file, prefix + "rope.freq_base", 10000)),
      .scaling = read_scaling(file, prefix),
      .gain = checked_number(stated_in(file, prefix + "rope.scaling.attn_factor", 1), 0, 100),
  };
}

void refuse_variants(const gguf::File& file, const std::string& prefix, double head_size) {
  require_neutral_flag(file, prefix + "attention.causal", true);
  require_neutral(file, prefix + "attention.key_length", head_size);
  require_neutral(file, prefix + "attention.value_length", head_size);
  require_neutral(file, prefix + "expert_count", 0);
  require_neutral(file, prefix + "nextn_predict_layers", 0);
}

// Whether any layer has such a part.
template <typename Type>
bool has_any(const Architecture& architecture, Type LayerConfig::* part) {
  return std::ranges::any_of(architecture.layers,
                             [&](const LayerConfig& layer) { return layer.*part != Type::kNone; });
}

size_t checked_head_size(const std::optional<Stated>& stated, const Architecture& architecture,
                         const Shape& shape) {
  const size_t size = stated ? checked_size(*stated, 1, 256) : shape.width / shape.heads;
  // Rotation takes pairs, and a head's own norm takes whole registers.
  const size_t unit = has_any(architecture, &LayerConfig::qk_norm) ? kernels::kLanes : 2;
  if ((!stated && shape.width % shape.heads != 0) || size % unit != 0 ||
      shape.heads % shape.key_value_heads != 0) {
    cannot_run(Message("unevenHeads"));
  }
  return size;
}

// It depends on the file alone, and not on the device, since it decides what the model sees.
size_t window_that_fits(const Shape& shape, size_t least) {
  size_t window = std::min(shape.trained_window, kLongestWindow);
  while (KvPage::bytes_for(shape, window) > kLargestWindowBytes) {
    window = std::bit_floor(window - 1);
    if (window < least) cannot_run(Message("cacheTooLarge"));
  }
  return window;
}

}  // namespace

Shape checked_shape(const StatedSizes& sizes, const Architecture& architecture, size_t lead_in) {
  Shape shape{};
  shape.width = checked_size(sizes.width, 2, 4096);
  shape.layers = checked_size(sizes.layers, 1, kMostLayers);
  // The window hops by halves, so the text needs two positions of it.
  const size_t least_window = lead_in + 2;
  shape.trained_window = checked_size(sizes.trained_window, least_window, 1U << 30U);
  shape.hidden = checked_size(sizes.hidden, 1, 16384);
  shape.heads = checked_size(sizes.heads, 1, 128);
  shape.key_value_heads = checked_size(sizes.key_value_heads, 1, shape.heads);
  shape.head_size = checked_head_size(sizes.head_size, architecture, shape);
  shape.window = window_that_fits(shape, least_window);
  return shape;
}

float checked_epsilon(double epsilon) {
  return static_cast<float>(checked_number(Message("modelNormEpsilon"), epsilon, 0, 1));
}

double checked_rope_base(const Stated& base) { return checked_number(base, 1, 1e12); }

double checked_rope_scaling(const Stated& scaling) {
  return checked_number(scaling, kLeastScaling, 1e6);
}

Shape read_shape(const gguf::File& file, const Architecture& architecture,
                 const Vocabulary& vocabulary) {
  const std::string prefix = std::string(architecture.name) + ".";
  Shape shape = checked_shape(read_sizes(file, prefix, architecture), architecture,
                              vocabulary.lead_in.size());
  shape.token_rows = vocabulary.all_rows;
  const auto head_size = static_cast<double>(shape.head_size);
  refuse_variants(file, prefix, head_size);
  if (has_any(architecture, &LayerConfig::rope)) shape.rope = read_rope(file, prefix, head_size);
  const double epsilon = file.number(prefix + (architecture.final_norm == NormType::kLayerNorm
                                                   ? "attention.layer_norm_epsilon"
                                                   : "attention.layer_norm_rms_epsilon"));
  shape.norm_epsilon = checked_epsilon(epsilon);
  return shape;
}

}  // namespace tokenstep
