#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace tokenstep {

// Whose code does the sampling. Each stage's file says how it differs between them.
enum class Family : uint8_t { kOwn, kTransformers, kLlamaCpp, kVllm };

// How one program arranges the shared stages.
struct Runtime {
  std::string_view name;
  std::string_view label;
  Family family;
  std::vector<std::string_view> order;  // A stage that is missing is one that the runtime lacks.

  // What the runtime uses when nothing is set. Tokenstep applies these only when asked to.
  struct Defaults {
    double temperature = 1;
    double top_k = 0;
    double top_p = 1;
    double min_p = 0;
  } defaults;
};

const Runtime& own_runtime();
std::span<const Runtime> other_runtimes();

}  // namespace tokenstep
