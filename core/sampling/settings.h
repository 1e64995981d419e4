#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sampling/adjustments.h"

namespace tokenstep {

// A mode and its params as the caller gave them, not yet checked. Omitted means off.
struct Settings {
  std::string mode = "temperature";
  std::optional<double> temperature;
  std::optional<double> top_k;
  std::optional<double> top_p;
  std::optional<double> min_p;
  std::optional<double> typical_p;
  LogitBias logit_bias;
  std::optional<double> repetition_penalty;
  std::optional<double> frequency_penalty;
  std::optional<double> presence_penalty;
  std::optional<double> prompt_length;
  std::optional<double> logit_noise;
  std::optional<std::string> renormalize;
  std::optional<std::string> runtime;
  std::optional<std::string> top_p_rule;
  std::optional<std::vector<std::string>> order;
};

}  // namespace tokenstep
