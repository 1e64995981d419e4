#pragma once

#include <array>

#include "sampling/stage.h"
#include "sampling/text_rules.h"

namespace tokenstep {

inline constexpr auto kModes = std::to_array<std::string_view>(
    {"greedy", "temperature", "top-k", "top-p", "min-p", "combined"});

bool mode_has(std::string_view mode, const Stage& stage);

// The params that belong to no one stage.
std::vector<const Parameter*> general_parameters();

// In the order in which people meet them: sliders, other values, choices, the general ones, and
// then the optional stages'.
std::vector<const Parameter*> all_parameters();

// The runtime that the settings name, or our own.
const Runtime& runtime_of(const Settings& settings);

// Checked settings: the stages to run, in order, each with its values.
struct Plan {
  std::vector<Inputs> stages;
  Notices notices;
  std::vector<std::string_view> order;  // Of all that can be reordered, whether they run or not.
  size_t stages_before_top_p = 0;       // Before its place in the order, whether it runs or not.
  TextRules text;

  // How many of the text's last tokens a History must list. Infinity for all.
  [[nodiscard]] double lookback() const;
};

// Throws InputError for a value out of range, or a setting that the chosen runtime lacks.
Plan make_plan(const Settings& settings, TokenLabels* labels = nullptr);

// Runs the whole plan and keeps no trace.
std::vector<double> final_probabilities(std::span<const double> logits, const Plan& plan,
                                        const Context& context);

}  // namespace tokenstep
