// Facts about Transformers 5.17.0, llama.cpp build 8646, vLLM 0.10.2 and Ollama 0.32.15.

#include "sampling/profiles.h"

#include <array>

namespace tokenstep {
namespace {

using enum Stage;

Profile transformers() {
  return {
      .name = "transformers",
      .order = {kBias, kPenalties, kTemperature, kTopK, kTopP, kMinP, kTypicalP},
      .top_k_ties = Ties::kAllStay,
      .typical_ties = Ties::kAllStay,
      .has_frequency_and_presence = false,
      .refuses_zero_temperature = true,
      .refuses_zero_typical_p = true,
      .defaults = {.top_k = 50},
  };
}

Profile llama_cpp() {
  return {
      .name = "llama-cpp",
      .order = {kBias, kPenalties, kTopK, kTypicalP, kTopP, kMinP, kTemperature},
      .typical_boundary = Boundary::kExceeds,
      .penalty_window = 64,
      .lowest_temperature = -Profile::kUnlimited,
      .lowest_top_k = -Profile::kUnlimited,
      .defaults = {.temperature = 0.8, .top_k = 40, .top_p = 0.95, .min_p = 0.05},
  };
}

Profile vllm() {
  return {
      .name = "vllm",
      .order = {kBias, kPenalties, kTemperature, kMinP, kTopK, kTopP},
      .top_k_ties = Ties::kAllStay,
      .counts_output_only = true,
      .largest_penalty = 2,
      .largest_bias = 100,
      .least_positive_temperature = 0.01,
      .lowest_top_k = -1,
      .refuses_zero_top_p = true,
  };
}

Profile ollama() {
  Profile profile = llama_cpp();
  profile.name = "ollama";
  std::erase(profile.order, kBias);
  profile.defaults = {.temperature = 0.8, .top_k = 40, .top_p = 0.9};
  return profile;
}

}  // namespace

const Profile& own_profile() {
  static const Profile own{
      .order = {kBias, kPenalties, kTemperature, kTopK, kTopP, kMinP, kTypicalP}};
  return own;
}

std::span<const Profile> runtime_profiles() {
  static const std::array profiles{transformers(), llama_cpp(), vllm(), ollama()};
  return profiles;
}

}  // namespace tokenstep
