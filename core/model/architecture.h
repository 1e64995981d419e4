#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace tokenstep {

enum class NormType : uint8_t { kNone, kRmsNorm, kLayerNorm };
enum class Activation : uint8_t { kSwiGlu, kGelu };
enum class QkvTensors : uint8_t { kSeparate, kFused };
enum class PositionEmbedding : uint8_t { kNone, kLearned };
enum class HeadSize : uint8_t { kWidthOverHeads, kStatedInFile };

// Which numbers of a head turn together, in rotary positions.
enum class RopeType : uint8_t { kNone, kNeighbours, kHalves };

// What one layer computes, and from which tensors.
struct LayerConfig {
  NormType norm;     // Before attention, and before the MLP.
  NormType qk_norm;  // Of each head's query and key.
  RopeType rope;
  Activation activation;
  QkvTensors qkv;
  // Of its matrices. A LayerNorm always has a bias.
  bool has_qkv_biases;
  bool has_other_biases;
};

// All that sets one family of models apart from another. A file gives the sizes.
struct Architecture {
  std::string_view name;  // As a file has it.
  std::string_view title;
  PositionEmbedding position_embedding;
  HeadSize head_size;
  std::vector<LayerConfig> layers;  // Repeated until the model has all of its own.
  NormType final_norm;
};

Architecture llama();

// GGUF and config.json have the same names. Throws InputError for one that cannot be run.
Architecture architecture_named(std::string_view name);

}  // namespace tokenstep
