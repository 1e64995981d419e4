#include "model/architecture.h"

#include "model/refusal.h"

namespace tokenstep {
namespace {

Architecture gpt2() {
  const LayerConfig layer{.norm = NormType::kLayerNorm,
                          .activation = Activation::kGelu,
                          .qkv = QkvTensors::kFused,
                          .has_qkv_biases = true,
                          .has_other_biases = true};
  return {.name = "gpt2",
          .title = "GPT-2",
          .position_embedding = PositionEmbedding::kLearned,
          .layers = {layer},
          .final_norm = NormType::kLayerNorm};
}

Architecture qwen2() {
  const LayerConfig layer{.norm = NormType::kRmsNorm,
                          .rope = RopeType::kHalves,
                          .activation = Activation::kSwiGlu,
                          .has_qkv_biases = true};
  return {.name = "qwen2", .title = "Qwen2", .layers = {layer}, .final_norm = NormType::kRmsNorm};
}

Architecture qwen3() {
  const LayerConfig layer{.norm = NormType::kRmsNorm,
                          .qk_norm = NormType::kRmsNorm,
                          .rope = RopeType::kHalves,
                          .activation = Activation::kSwiGlu};
  return {.name = "qwen3",
          .title = "Qwen3",
          .head_size = HeadSize::kStatedInFile,
          .layers = {layer},
          .final_norm = NormType::kRmsNorm};
}

}  // namespace

Architecture llama() {
  const LayerConfig layer{
      .norm = NormType::kRmsNorm, .rope = RopeType::kNeighbours, .activation = Activation::kSwiGlu};
  return {.name = "llama", .title = "Llama", .layers = {layer}, .final_norm = NormType::kRmsNorm};
}

Architecture architecture_named(std::string_view name) {
  for (const Architecture& architecture : {llama(), gpt2(), qwen2(), qwen3()}) {
    if (architecture.name == name) return architecture;
  }
  cannot_run(Message("otherArchitecture", gguf::quoted(name)));
}

}  // namespace tokenstep
