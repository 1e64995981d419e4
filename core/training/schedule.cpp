#include "training/schedule.h"

#include "base/error.h"
#include "training/parameters.h"

namespace tokenstep {
namespace {

constexpr size_t kMostSteps = 1'000'000;
constexpr size_t kWidest = 256;
constexpr double kWarmUpSteps = 30;
constexpr double kFallingShare = 0.8;
constexpr size_t kMostCheckpointsInRound = 15;

// The steps after `start`, up to and including `end`.
struct TrainingRound {
  size_t start;
  size_t end;
};

TrainingRound round_of(size_t step, const TrainSettings& settings) {
  TrainingRound round{0, std::max<size_t>(settings.steps, 1)};
  while (step > round.end) round = {round.end, 2 * round.end};
  return round;
}

}  // namespace

TrainSettings read_train_settings(const Given& steps, uint64_t seed, const Given& width,
                                  const Given& layers, const Given& window) {
  const TrainSettings settings{steps.as_whole("steps", 0, kMostSteps), seed,
                               width.as_whole("width", kHeadSize, kWidest),
                               layers.as_whole("layers", 1, 8), window.as_whole("window", 8, 256)};
  if (settings.width % kHeadSize != 0)
    refuse("width", Message("multipleOf", kHeadSize), settings.width);
  return settings;
}

float rate_at(size_t step, const TrainSettings& settings) {
  const auto [start, end] = round_of(step, settings);
  const auto length = static_cast<double>(end - start);
  const double rising =
      static_cast<double>(step - start) / std::min(kWarmUpSteps, (1 - kFallingShare) * length);
  const double falling = static_cast<double>(end + 1 - step) / (kFallingShare * length);
  return static_cast<float>(std::min({1.0, rising, falling}));
}

bool is_within_later_round(size_t step, const TrainSettings& settings) {
  const auto [start, end] = round_of(step, settings);
  return start > 0 && step < end;
}

bool is_checkpoint(size_t step, const TrainSettings& settings) {
  const auto [start, end] = round_of(step, settings);
  size_t interval = 50;  // Then 100, 200, 500, 1,000 and so on.
  for (size_t i = 1; interval * kMostCheckpointsInRound < end - start; ++i)
    interval = i % 3 == 0 ? interval / 2 * 5 : interval * 2;
  return step % interval == 0 || step == end || step == 10 || step == 20 || step == 50;
}

}  // namespace tokenstep
