#include "training/saved_training.h"

#include "base/error.h"
#include "gguf/writer.h"

namespace tokenstep {
namespace {

// Raise it with any change to this format, or to a training's bits.
constexpr uint64_t kSavedVersion = 1;

// FNV-1a, a number at a time.
uint64_t mixed(uint64_t hash, const auto& numbers) {
  for (const uint64_t number : numbers) hash = (hash ^ number) * 0x100000001B3;
  return hash;
}

uint64_t checksum(uint64_t hash, Bytes bytes) {
  ByteReader reader(bytes);
  while (reader.rest().size() >= sizeof hash)
    hash = mixed(hash, std::array{reader.read<uint64_t>()});
  return mixed(hash, reader.rest());
}

template <typename Number>
void put_list(std::vector<uint8_t>& saved, const std::vector<Number>& numbers) {
  gguf::put(saved, uint64_t{numbers.size()});
  gguf::put(saved, std::span(numbers));
}

template <typename Number>
void take_list(ByteReader& reader, std::vector<Number>& numbers) {
  const Bytes bytes = reader.take(reader.read<uint64_t>(), sizeof(Number));
  numbers.resize(bytes.size() / sizeof(Number));
  std::ranges::copy(bytes, reinterpret_cast<uint8_t*>(numbers.data()));
}

void put_curve(std::vector<uint8_t>& saved, const Curve& curve) {
  put_list(saved, curve.losses);
  gguf::put(saved, uint64_t{curve.checkpoints.size()});
  for (const auto& [step, seen, unseen, chance, sample] : curve.checkpoints) {
    gguf::put(saved, uint64_t{step});
    for (const double number : {seen, unseen, chance}) gguf::put(saved, number);
    put_list(saved, sample);
  }
}

void take_curve(ByteReader reader, Curve& curve) {
  take_list(reader, curve.losses);
  curve.checkpoints.resize(static_cast<size_t>(reader.read<uint64_t>()));
  for (auto& [step, seen, unseen, chance, sample] : curve.checkpoints) {
    step = static_cast<size_t>(reader.read<uint64_t>());
    for (double* number : {&seen, &unseen, &chance}) *number = reader.read<double>();
    take_list(reader, sample);
  }
}

template <typename Float>
std::vector<std::span<Float>> stretches_of(auto& state) {
  constexpr size_t kLongest = 1U << 20U;
  std::vector<std::span<Float>> stretches;
  for (auto* numbers : {&state.weights, &state.means, &state.squares}) {
    for (size_t i = 0; i < numbers->size(); i += kLongest)
      stretches.push_back(std::span(*numbers).subspan(i, std::min(kLongest, numbers->size() - i)));
  }
  return stretches;
}

}  // namespace

uint64_t identity_of(const TrainSettings& settings, std::u32string_view characters,
                     std::span<const Token> text) {
  const auto [steps, seed, width, layers, window] = settings;
  const std::array<uint64_t, 6> numbers{kSavedVersion, steps, seed, width, layers, window};
  return mixed(mixed(mixed(0xCBF29CE484222325, numbers), characters), text);
}

std::vector<uint8_t> saved_piece(size_t index, uint64_t identity, const Optimizer::State& state,
                                 const Curve& curve) {
  const auto stretches = stretches_of<const float>(state);
  std::vector<uint8_t> piece;
  if (index > stretches.size()) return piece;
  if (index < stretches.size()) {
    gguf::put(piece, stretches[index]);
  } else {
    put_curve(piece, curve);
  }
  gguf::put(piece, checksum(identity + index, piece));
  return piece;
}

void restore_training(Bytes saved, uint64_t identity, Optimizer::State& state, Curve& curve) {
  constexpr size_t kCheckBytes = sizeof(uint64_t);
  const auto stretches = stretches_of<float>(state);
  std::vector<Bytes> pieces;
  for (size_t i = 0; i <= stretches.size(); ++i) {
    const size_t room = saved.size() - std::min(saved.size(), kCheckBytes);
    const size_t size = i < stretches.size() ? stretches[i].size_bytes() : room;
    if (size > room || size == 0 ||
        ByteReader(saved.subspan(size)).read<uint64_t>() !=
            checksum(identity + i, saved.first(size))) {
      throw InputError(Message("otherTraining"));
    }
    pieces.push_back(saved.first(size));
    saved = saved.subspan(size + kCheckBytes);
  }
  for (size_t i = 0; i < stretches.size(); ++i)
    std::ranges::copy(pieces[i], reinterpret_cast<uint8_t*>(stretches[i].data()));
  take_curve(ByteReader(pieces.back()), curve);
}

}  // namespace tokenstep
