#pragma once

#include <cstdint>
#include <optional>

namespace tokenstep {

__extension__ using Uint128 = unsigned __int128;

// Each further need for chance has a stream of its own: SeedSequence(seed, spawn_key=(n,)).
enum class ChildStream : uint8_t {
  kXtc = 0,
  kProposals = 1,
  kAcceptance = 2,
  kWeights = 3,
  kBatches = 4
};

// The numbers of numpy.random.default_rng(seed).random(), bit for bit: a PCG64 generator
// (O'Neill, 2014) seeded through NumPy's SeedSequence.
class RandomStream {
 public:
  // Starts at the number with index `position`, in O(log position) time.
  RandomStream(uint64_t seed, Uint128 position, std::optional<ChildStream> child = std::nullopt);

  // In [0, 1).
  double next();

 private:
  void skip(Uint128 count);

  Uint128 state_;
  Uint128 increment_;
};

}  // namespace tokenstep
