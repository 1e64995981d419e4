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

}  // namespace

uint64_t identity_of(const TrainSettings& settings, std::u32string_view characters,
                     std::span<const Token> text) {
  const auto [steps, seed, width, layers, window] = settings;
  const std::array<uint64_t, 6> numbers{kSavedVersion, steps, seed, width, layers, window};
  return mixed(mixed(mixed(0xCBF29CE484222325, numbers), characters), text);
}

std::vector<uint8_t> save_training(uint64_t identity, const Optimizer::State& state,
                                   const Curve& curve) {
  constexpr size_t kRoomForCheckpoints = 1U << 16U;
  std::vector<uint8_t> saved;
  saved.reserve(sizeof(float) *
                    (2 * state.weights.size() + state.squares.size() + curve.losses.size()) +
                kRoomForCheckpoints);
  for (const auto* numbers : {&state.weights, &state.means, &state.squares, &curve.losses})
    put_list(saved, *numbers);
  gguf::put(saved, uint64_t{curve.checkpoints.size()});
  for (const auto& [step, seen, unseen, chance, sample] : curve.checkpoints) {
    gguf::put(saved, uint64_t{step});
    for (const double number : {seen, unseen, chance}) gguf::put(saved, number);
    put_list(saved, sample);
  }
  gguf::put(saved, checksum(identity, saved));
  return saved;
}

void restore_training(Bytes saved, uint64_t identity, Optimizer::State& state, Curve& curve) {
  constexpr size_t kCheckBytes = sizeof(uint64_t);
  if (saved.size() < kCheckBytes ||
      ByteReader(saved.last(kCheckBytes)).read<uint64_t>() !=
          checksum(identity, saved.first(saved.size() - kCheckBytes))) {
    throw InputError(Message("otherTraining"));
  }
  ByteReader reader(saved);
  for (auto* numbers : {&state.weights, &state.means, &state.squares, &curve.losses})
    take_list(reader, *numbers);
  curve.checkpoints.resize(static_cast<size_t>(reader.read<uint64_t>()));
  for (auto& [step, seen, unseen, chance, sample] : curve.checkpoints) {
    step = static_cast<size_t>(reader.read<uint64_t>());
    for (double* number : {&seen, &unseen, &chance}) *number = reader.read<double>();
    take_list(reader, sample);
  }
}

}  // namespace tokenstep
