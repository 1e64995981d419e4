#include "gguf/gguf.h"

#include <algorithm>
#include <array>

namespace tokenstep::gguf {
namespace {

enum ValueType : uint8_t {
  kU8,
  kI8,
  kU16,
  kI16,
  kU32,
  kI32,
  kF32,
  kBool,
  kString,
  kArray,
  kU64,
  kI64,
  kF64
};

constexpr double kMostEntries = 4096;
constexpr int kDeepestArray = 4;

double read_number(ByteReader& reader, uint32_t type, std::string_view key) {
  switch (type) {
    case kU8:
    case kBool: return reader.read<uint8_t>();
    case kI8: return reader.read<int8_t>();
    case kU16: return reader.read<uint16_t>();
    case kI16: return reader.read<int16_t>();
    case kU32: return reader.read<uint32_t>();
    case kI32: return reader.read<int32_t>();
    case kF32: return reader.read<float>();
    case kU64: return static_cast<double>(reader.read<uint64_t>());
    case kI64: return static_cast<double>(reader.read<int64_t>());
    case kF64: return reader.read<double>();
    default: damaged(Message("wrongType", quoted(key)));
  }
}

// Each element uses up at least a byte, so a false count soon runs off the end.
void skip_value(ByteReader& reader, uint32_t type, std::string_view key, int depth) {
  if (type == kString) {
    reader.read_string();
  } else if (type == kArray) {
    if (depth == kDeepestArray) damaged(Message("nestsDeeply", quoted(key)));
    const auto element_type = reader.read<uint32_t>();
    for (auto left = reader.read<uint64_t>(); left > 0; --left) {
      skip_value(reader, element_type, key, depth + 1);
    }
  } else {
    read_number(reader, type, key);
  }
}

std::string_view read_text(ByteReader& reader, uint32_t type, std::string_view key) {
  if (type != kString) damaged(Message("wrongType", quoted(key)));
  return reader.read_string();
}

template <typename Element>
std::vector<Element> read_array(ByteReader reader, uint32_t type, std::string_view key, size_t most,
                                Element (*read_element)(ByteReader&, uint32_t, std::string_view)) {
  if (type != kArray) damaged(Message("notList", quoted(key)));
  const auto element_type = reader.read<uint32_t>();
  const auto count = reader.read<uint64_t>();
  std::vector<Element> elements(checked_whole(Message("lengthInModel", key), count, 0, most));
  for (Element& element : elements) element = read_element(reader, element_type, key);
  return elements;
}

void check_magic(Bytes bytes) {
  const std::string_view start(reinterpret_cast<const char*>(bytes.data()),
                               std::min<size_t>(bytes.size(), 64));
  if (start.starts_with("GGUF")) return;
  if (start.empty()) throw InputError(Message("modelEmpty"));
  if (is_html(start)) throw InputError(Message("modelIsPage"));
  if (is_lfs_pointer(start)) throw InputError(Message("modelIsPointer"));
  throw InputError(Message("modelNotGguf", quoted(start.substr(0, 24))));
}

const NumberFormat& format_of(uint32_t type, std::string_view name) {
  if (const NumberFormat* format = find_format(type)) return *format;
  throw InputError(Message("modelQuantised", quoted(name), name_of_type(type), known_formats()));
}

}  // namespace

void damaged(const Message& reason) { throw InputError(Message("modelDamaged", reason)); }

std::string quoted(std::string_view text) {
  constexpr size_t kLongest = 60;
  std::string shown(text.substr(0, kLongest));
  std::ranges::replace_if(shown, [](char byte) { return byte < ' ' || byte > '~'; }, '?');
  return '"' + shown + (text.size() > kLongest ? "...\"" : "\"");
}

bool is_html(std::string_view start) {
  const size_t first = start.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  return first != std::string_view::npos && start[first] == '<';
}

bool is_lfs_pointer(std::string_view start) { return start.starts_with("version https://git-lfs"); }

File::File(Bytes bytes) {
  check_magic(bytes);
  ByteReader reader(bytes.subspan(4));
  checked_whole(Message("modelVersion"), reader.read<uint32_t>(), 2, 3);
  const auto tensor_count = reader.read<uint64_t>();
  const auto value_count = reader.read<uint64_t>();
  checked_whole(Message("modelTensorCount"), tensor_count, 0, kMostEntries);
  checked_whole(Message("modelKeyCount"), value_count, 0, kMostEntries);
  for (uint64_t i = 0; i < value_count; ++i) read_value(reader);
  for (uint64_t i = 0; i < tensor_count; ++i) read_entry(reader);

  const size_t alignment = whole("general.alignment", 1, kLargestAlignment, 32);
  if (!std::has_single_bit(alignment)) damaged(Message("badAlignment"));
  const size_t header_size = bytes.size() - reader.rest().size();
  data_start_ = (header_size + alignment - 1) / alignment * alignment;
}

void File::read_value(ByteReader& reader) {
  const std::string_view key = reader.read_string();
  const auto type = reader.read<uint32_t>();
  const Bytes bytes = reader.rest();
  skip_value(reader, type, key, 0);
  if (!values_.emplace(key, Value{type, bytes}).second)
    damaged(Message("appearsTwice", quoted(key)));
}

void File::read_entry(ByteReader& reader) {
  const std::string_view name = reader.read_string();
  std::array<uint64_t, 4> sizes{1, 1, 1, 1};
  const auto dimensions = reader.read<uint32_t>();
  if (dimensions > sizes.size()) damaged(Message("manyDimensions", quoted(name)));
  for (size_t i = 0; i < dimensions; ++i) sizes[i] = reader.read<uint64_t>();
  const auto type = reader.read<uint32_t>();
  const auto offset = reader.read<uint64_t>();
  // Zero rows match no shape, so a tensor of higher rank is refused if it is ever asked for.
  const uint64_t rows = sizes[2] == 1 && sizes[3] == 1 ? sizes[1] : 0;
  if (!tensors_.emplace(name, Entry{type, rows, sizes[0], offset}).second) {
    damaged(Message("appearsTwice", quoted(name)));
  }
}

const File::Value& File::value(std::string_view key) const {
  const auto found = values_.find(key);
  if (found == values_.end()) throw InputError(Message("modelLacksKey", quoted(key)));
  return found->second;
}

double File::number(std::string_view key, std::optional<double> fallback) const {
  if (fallback && !has_key(key)) return *fallback;
  ByteReader reader(value(key).bytes);
  return read_number(reader, value(key).type, key);
}

size_t File::whole(std::string_view key, size_t least, size_t most,
                   std::optional<double> fallback) const {
  return checked_whole(Message("ofModel", key), number(key, fallback), least, most);
}

bool File::flag(std::string_view key, bool fallback) const {
  return has_key(key) ? number(key) != 0 : fallback;
}

bool File::has_list(std::string_view key) const {
  return has_key(key) && value(key).type == kArray;
}

std::string_view File::string(std::string_view key,
                              std::optional<std::string_view> fallback) const {
  if (fallback && !has_key(key)) return *fallback;
  ByteReader reader(value(key).bytes);
  return read_text(reader, value(key).type, key);
}

std::vector<std::string_view> File::strings(std::string_view key, size_t most) const {
  return read_array(ByteReader(value(key).bytes), value(key).type, key, most, read_text);
}

std::vector<double> File::numbers(std::string_view key, size_t most) const {
  return read_array(ByteReader(value(key).bytes), value(key).type, key, most, read_number);
}

Tensor File::take_tensor(std::string_view name, size_t rows, size_t columns) {
  const auto found = tensors_.extract(name);
  if (!found) throw InputError(Message("modelLacksTensor", quoted(name)));
  const Entry& entry = found.mapped();
  if (entry.rows != rows || entry.columns != columns) {
    damaged(Message("wrongShape", quoted(name), rows, columns));
  }
  const NumberFormat& format = format_of(entry.type, name);
  if (columns % format.weights != 0) {
    damaged(Message("brokenBlocks", quoted(name), format.name));
  }
  const uint64_t size = entry.rows * (columns / format.weights) * format.bytes;
  if (entry.offset > kLargestFile || data_start_ + entry.offset + size > kLargestFile) {
    throw InputError(Message("modelTooLarge"));
  }
  return {std::string(name), &format, rows, columns, data_start_ + entry.offset};
}

std::optional<std::string_view> File::leftover_tensor() const {
  if (tensors_.empty()) return std::nullopt;
  return tensors_.begin()->first;
}

}  // namespace tokenstep::gguf
