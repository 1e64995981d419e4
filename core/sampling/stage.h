#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace tokenstep {

enum class Stage : uint8_t {
  kNoise,
  kBias,
  kPenalties,
  kTemperature,
  kTopK,
  kTopP,
  kMinP,
  kTypicalP,
  kGreedy,
  kUniform,
};

constexpr std::string_view name_of(Stage stage) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"noise", "bias", "penalties", "temperature", "top-k",
                                       "top-p", "min-p", "typical-p", "greedy", "uniform"});
  return kNames[static_cast<size_t>(stage)];
}

constexpr bool is_filter(Stage stage) { return stage >= Stage::kTopK && stage <= Stage::kGreedy; }
constexpr bool can_change_ranks(Stage stage) { return stage <= Stage::kPenalties; }

}  // namespace tokenstep
