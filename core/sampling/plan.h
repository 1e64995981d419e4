#pragma once

#include <string>
#include <vector>

#include "sampling/profiles.h"
#include "sampling/settings.h"

namespace tokenstep {

// Checked settings: the stages to run, in order, and the values that they use.
struct Plan {
  const Profile* profile = &own_profile();
  std::vector<Stage> stages;
  std::vector<std::string> notices;

  double noise = 0;
  LogitBias biases;
  Penalties penalties;
  size_t prompt_length = 0;
  double temperature = 1;
  size_t top_k = 0;
  double top_p = 1;
  Boundary top_p_boundary = Boundary::kReaches;
  double min_p = 0;
  double typical_p = 1;

  // The one number that a stage works with; 0 for a stage that has none, or several.
  [[nodiscard]] double value_of(Stage stage) const;
};

// Throws InputError for a value out of range, or a setting that the chosen runtime lacks.
Plan make_plan(const Settings& settings);

}  // namespace tokenstep
