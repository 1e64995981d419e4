#pragma once

#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sampling/filters.h"
#include "sampling/stage.h"

namespace tokenstep {

// How one runtime arranges the shared stages. Each member's default is Tokenstep's own rule.
struct Profile {
  static constexpr double kUnlimited = std::numeric_limits<double>::infinity();

  std::string_view name;
  std::vector<Stage> order;  // A stage that is missing here is one that the runtime lacks.

  Ties top_k_ties = Ties::kSplit;
  Ties typical_ties = Ties::kSplit;
  Boundary typical_boundary = Boundary::kReaches;

  bool has_frequency_and_presence = true;
  bool counts_output_only = false;       // For frequency and presence.
  std::optional<size_t> penalty_window;  // Without one, the whole text counts.
  double largest_penalty = kUnlimited;   // Beyond it is an error.
  double largest_bias = kUnlimited;      // Beyond it is clamped.

  double lowest_temperature = 0;          // From here up to 0 acts as 0.
  double least_positive_temperature = 0;  // A positive one below it is raised to it.
  bool refuses_zero_temperature = false;  // The real runtime does; we give a notice instead.
  double lowest_top_k = 0;                // From here up to 0 means off.
  bool refuses_zero_top_p = false;
  bool refuses_zero_typical_p = false;

  // What the runtime uses when nothing is set. Tokenstep applies these only when asked to.
  struct Defaults {
    double temperature = 1;
    double top_k = 0;
    double top_p = 1;
    double min_p = 0;
  } defaults;
};

const Profile& own_profile();
std::span<const Profile> runtime_profiles();

}  // namespace tokenstep
