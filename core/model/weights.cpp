#include "model/weights.h"

#include <algorithm>

#include "model/refusal.h"

namespace tokenstep {
namespace {

using DestinationKind = Destination::Kind;

// With the largest cache, this fits in the memory that the WebAssembly may grow to.
constexpr uint64_t kMostWeightBytes = uint64_t{1} << 31U;

// The next so many of a tensor's outputs, and where they go.
template <typename Target>
struct Slice {
  Target* target;
  size_t size;
  size_t paired_head = 0;  // The size of a head whose outputs are to be paired.
};

// Puts the halves of each head side by side, as the rotate kernel takes them. Done to queries and
// keys alike, it changes no product of the two.
size_t paired(size_t row, size_t head_size) {
  if (head_size == 0) return row;
  const size_t within = row % head_size;
  return row - within + within % (head_size / 2) * 2 + within / (head_size / 2);
}

void set_output(std::span<const Slice<Linear>> slices, size_t row, const gguf::Tensor& tensor,
                Bytes bytes, size_t first_column = 0) {
  auto slice = slices.begin();
  for (; row >= slice->size; ++slice) row -= slice->size;
  slice->target->matrix.set_row(paired(row, slice->paired_head), tensor, bytes, first_column);
}

// Takes a tensor of floats whose rows are a matrix's columns, and hands it on a block at a time.
class Transposer {
 public:
  explicit Transposer(std::vector<Slice<Linear>> slices) : slices_(std::move(slices)) {}

  void operator()(const gguf::Tensor& tensor, size_t row, Bytes bytes) {
    const size_t size = tensor.format->bytes;
    const size_t stride = kernels::kBlockColumns * size;
    const size_t within = row % kernels::kBlockColumns;
    block_.resize(tensor.columns * stride);
    for (size_t i = 0; i < tensor.columns; ++i) {
      for (size_t byte = 0; byte < size; ++byte)
        block_[i * stride + within * size + byte] = bytes[i * size + byte];
    }
    if (within + 1 < kernels::kBlockColumns && row + 1 < tensor.rows) return;
    for (size_t i = 0; i < tensor.columns; ++i) {
      set_output(slices_, i, tensor, Bytes(block_).subspan(i * stride, (within + 1) * size),
                 row - within);
    }
  }

 private:
  std::vector<Slice<Linear>> slices_;
  std::vector<uint8_t> block_;
};

Precision precision_of(DestinationKind kind, Precision asked) {
  const bool is_multiplied =
      kind == DestinationKind::kMatrix || kind == DestinationKind::kTransposed;
  return is_multiplied ? asked : Precision::kPublished;
}

size_t inputs_of(const Destination& matrix) {
  return matrix.kind == DestinationKind::kTransposed ? matrix.rows : matrix.columns;
}

size_t outputs_of(const Destination& matrix) {
  return matrix.kind == DestinationKind::kTransposed ? matrix.columns : matrix.rows;
}

uint64_t in_megabytes(uint64_t bytes) { return (bytes + 500'000) / 1'000'000; }

// Maps the tensors' names to the parts of a model.
class TensorMapper {
 public:
  TensorMapper(Model& model, const TensorNames& names, Precision precision)
      : model_(model), shape_(model.shape), names_(names), precision_(precision) {}

  std::vector<Destination> map_all(const Architecture& architecture, bool has_own_output) && {
    matrix(model_.embedding, names_.embedding, shape_.token_rows, DestinationKind::kMatrix);
    if (architecture.position_embedding == PositionEmbedding::kLearned) {
      matrix(model_.positions, names_.positions, shape_.trained_window, DestinationKind::kTable);
    }
    model_.layers.resize(shape_.layers);
    for (size_t i = 0; i < shape_.layers; ++i) {
      prefix_ = std::string(names_.layer) + std::to_string(i) + ".";
      model_.layers[i].config = architecture.layers[i % architecture.layers.size()];
      attention(model_.layers[i]);
      mlp(model_.layers[i]);
    }
    prefix_.clear();
    norm(model_.final_norm, architecture.final_norm, names_.final_norm, shape_.width);
    if (has_own_output)
      matrix(model_.output, names_.output, shape_.token_rows, DestinationKind::kMatrix);
    return std::move(destinations_);
  }

 private:
  void attention(Layer& layer) {
    const LayerConfig& config = layer.config;
    const size_t width = shape_.width;
    const size_t head = config.rope == RopeType::kHalves ? shape_.head_size : 0;
    const Slice<Linear> query{&layer.query, shape_.query_width(), head};
    const Slice<Linear> key{&layer.key, shape_.key_width(), head};
    const Slice<Linear> value{&layer.value, shape_.key_width()};
    norm(layer.attention_norm, config.norm, names_.attention_norm, width);
    if (config.qkv == QkvTensors::kFused) {
      linear({query, key, value}, config.has_qkv_biases, names_.qkv, width);
    } else {
      linear({query}, config.has_qkv_biases, names_.query, width);
      linear({key}, config.has_qkv_biases, names_.key, width);
      linear({value}, config.has_qkv_biases, names_.value, width);
    }
    norm(layer.query_norm, config.qk_norm, names_.query_norm, shape_.head_size, head);
    norm(layer.key_norm, config.qk_norm, names_.key_norm, shape_.head_size, head);
    linear({{&layer.attention_output, width}}, config.has_other_biases, names_.attention_output,
           shape_.query_width());
  }

  void mlp(Layer& layer) {
    const LayerConfig& config = layer.config;
    norm(layer.mlp_norm, config.norm, names_.mlp_norm, shape_.width);
    if (config.activation == Activation::kSwiGlu) {
      linear({{&layer.gate, shape_.hidden}}, config.has_other_biases, names_.gate, shape_.width);
    }
    linear({{&layer.up, shape_.hidden}}, config.has_other_biases, names_.up, shape_.width);
    linear({{&layer.down, shape_.width}}, config.has_other_biases, names_.down, shape_.hidden);
  }

  void matrix(Matrix& matrix, std::string_view name, size_t rows, DestinationKind kind) {
    matrix = Matrix(rows, shape_.width, precision_of(kind, precision_));
    destinations_.push_back({weight_of(name), kind, rows, shape_.width,
                             [&matrix](const gguf::Tensor& tensor, size_t row, Bytes bytes) {
                               matrix.set_row(row, tensor, bytes);
                             }});
  }

  void linear(const std::vector<Slice<Linear>>& slices, bool has_bias, std::string_view name,
              size_t inputs) {
    size_t outputs = 0;
    std::vector<Slice<std::vector<float>>> biases;
    for (const auto& [target, size, paired_head] : slices) {
      target->matrix = Matrix(size, inputs, precision_);
      biases.push_back({&target->bias, size, paired_head});
      outputs += size;
    }
    if (names_.are_layers_transposed) {
      destinations_.push_back(
          {weight_of(name), DestinationKind::kTransposed, inputs, outputs, Transposer(slices)});
    } else {
      destinations_.push_back({weight_of(name), DestinationKind::kMatrix, outputs, inputs,
                               [slices](const gguf::Tensor& tensor, size_t row, Bytes bytes) {
                                 set_output(slices, row, tensor, bytes);
                               }});
    }
    if (has_bias) vectors(biases, bias_of(name), outputs);
  }

  void norm(Norm& norm, NormType type, std::string_view name, size_t size, size_t paired_head = 0) {
    norm.type = type;
    if (type != NormType::kNone) vectors({{&norm.gains, size, paired_head}}, weight_of(name), size);
    if (type == NormType::kLayerNorm)
      vectors({{&norm.bias, size, paired_head}}, bias_of(name), size);
  }

  // From a tensor that has one row.
  void vectors(const std::vector<Slice<std::vector<float>>>& slices, const std::string& name,
               size_t length) {
    const auto receive = [slices](const gguf::Tensor& tensor, size_t /*row*/, Bytes bytes) {
      const std::vector<float> all = read_floats(tensor, bytes);
      auto next = all.begin();
      for (const auto& [target, size, paired_head] : slices) {
        target->resize(size);
        for (size_t i = 0; i < size; ++i) (*target)[paired(i, paired_head)] = *next++;
      }
    };
    destinations_.push_back({name, DestinationKind::kVector, 1, length, receive});
  }

  [[nodiscard]] std::string weight_of(std::string_view name) const {
    return std::string(prefix_).append(name).append(".weight");
  }

  [[nodiscard]] std::string bias_of(std::string_view name) const {
    return std::string(prefix_).append(name).append(".bias");
  }

  Model& model_;
  const Shape& shape_;
  const TensorNames& names_;
  Precision precision_;
  std::string prefix_;
  std::vector<Destination> destinations_;
};

}  // namespace

AwaitedWeights::AwaitedWeights(Model& model, const Architecture& architecture,
                               const TensorNames& names, bool has_own_output, Precision precision)
    : model_(&model),
      precision_(precision),
      destinations_(TensorMapper(model, names, precision).map_all(architecture, has_own_output)) {}

void AwaitedWeights::expect(Destination& destination, const gguf::Tensor& tensor,
                            gguf::RowStream& stream) {
  const bool is_rounded = Matrix::rounds(inputs_of(destination), *tensor.format,
                                         precision_of(destination.kind, precision_));
  if (is_rounded) model_->precision = Precision::k8Bit;
  model_->weight_bits = std::min(model_->weight_bits, is_rounded ? 8 : tensor.format->bits);
  model_->weights += tensor.rows * tensor.columns;
  destination.format = tensor.format;
  if (destination.kind != DestinationKind::kVector) usual_format_ = tensor.format;
  stream.expect(tensor, std::move(destination.receiver));
}

void AwaitedWeights::check_memory() const {
  const uint64_t needed = bytes_in(precision_);
  if (needed <= kMostWeightBytes) return;
  const uint64_t limit = in_megabytes(kMostWeightBytes);
  const uint64_t rounded = bytes_in(Precision::k8Bit);
  if (rounded > kMostWeightBytes) cannot_run(Message("needsMemory", in_megabytes(rounded), limit));
  throw InputError(
      Message("modelFitsRounded", in_megabytes(needed), limit, in_megabytes(rounded), "precision"));
}

uint64_t AwaitedWeights::bytes_in(Precision precision) const {
  uint64_t bytes = 0;
  for (const Destination& each : destinations_) {
    bytes += each.kind == DestinationKind::kVector
                 ? uint64_t{each.columns} * sizeof(float)
                 : Matrix::bytes_for(outputs_of(each), inputs_of(each),
                                     each.format != nullptr ? *each.format : *usual_format_,
                                     precision_of(each.kind, precision));
  }
  return bytes;
}

}  // namespace tokenstep
