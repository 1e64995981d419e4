#include "hub/safetensors.h"

#include <algorithm>

namespace tokenstep::hub {
namespace {

constexpr size_t kLengthBytes = sizeof(uint64_t);
constexpr size_t kMostTensors = 4096;
constexpr uint64_t kLargestHeader = 4U << 20U;

Bytes take_from(Bytes& bytes, uint64_t most) {
  const Bytes taken = bytes.first(static_cast<size_t>(std::min<uint64_t>(most, bytes.size())));
  bytes = bytes.subspan(taken.size());
  return taken;
}

// They may need more than size_t's 32 bits.
std::vector<uint64_t> read_sizes(const Json& list) {
  std::vector<uint64_t> sizes(list.length());
  for (size_t i = 0; i < sizes.size(); ++i) {
    const double size = list.at(i).number();
    if (size > static_cast<double>(gguf::kLargestFile)) throw InputError(Message("modelTooLarge"));
    if (!(size >= 0) || size != std::floor(size)) list.at(i).refuse();
    sizes[i] = static_cast<uint64_t>(size);
  }
  return sizes;
}

}  // namespace

void Safetensors::feed(Bytes bytes) {
  if (length_.size() < kLengthBytes) {
    const Bytes more = take_from(bytes, kLengthBytes - length_.size());
    length_.insert(length_.end(), more.begin(), more.end());
    if (length_.size() < kLengthBytes) return;
    read_length();
  }
  if (header_) {
    const Bytes more = take_from(bytes, header_left_);
    header_->feed(more);
    header_left_ -= more.size();
    if (header_left_ > 0) return;
    header_->finish();
    read_header(header_->root());
    header_.reset();
  }
  const Bytes data = take_from(bytes, data_left_);
  data_left_ -= data.size();
  rows_.feed(data);
  if (!bytes.empty()) damaged(name_, Message("bytesAfterTensors"));
}

void Safetensors::finish() const {
  if (length_.size() < kLengthBytes || header_ || data_left_ > 0)
    damaged(name_, Message("endsEarly"));
}

void Safetensors::read_length() {
  header_left_ = ByteReader(length_).read<uint64_t>();
  if (header_left_ == 0 || header_left_ > kLargestHeader) {
    const std::string start(length_.begin(), length_.end());
    throw InputError(Message("fileNotSafetensors", name_, gguf::quoted(start)));
  }
  header_.emplace(name_);
}

void Safetensors::read_header(const Json& header) {
  checked_whole(Message("modelTensorCount"), header.key_count(), 0, kMostTensors);
  std::vector<Entry> entries;
  for (size_t i = 0; i < header.key_count(); ++i) {
    const std::string_view name = header.key_at(i);
    if (name == "__metadata__") continue;
    const Json entry = header.at(i);
    const std::vector<uint64_t> offsets = read_sizes(entry["data_offsets"]);
    if (offsets.size() != 2 || offsets[0] > offsets[1]) entry["data_offsets"].refuse();
    entries.push_back(
        {name, entry["dtype"].string(), read_sizes(entry["shape"]), offsets[0], offsets[1]});
    data_left_ = std::max(data_left_, offsets[1]);
  }
  on_header_(entries, rows_);
}

gguf::Tensor Safetensors::tensor_of(const Entry& entry, size_t rows, size_t columns) const {
  const std::string name = gguf::quoted(entry.name);
  const gguf::NumberFormat* const format = gguf::find_format(entry.type);
  if (format == nullptr || format->kind != gguf::NumberFormat::Kind::kFloats)
    throw InputError(Message("modelQuantised", name, gguf::quoted(entry.type), "F32, F16, BF16"));
  const bool is_vector = rows == 1 && entry.shape == std::vector<uint64_t>{columns};
  if (!is_vector && entry.shape != std::vector<uint64_t>{rows, columns})
    damaged(name_, Message("unlikeConfig", name, rows, columns));
  gguf::Tensor tensor{std::string(entry.name), format, rows, columns, entry.start};
  if (tensor.end() != entry.end) damaged(name_, Message("wrongLength", name));
  return tensor;
}

}  // namespace tokenstep::hub
