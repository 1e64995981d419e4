#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace tokenstep {

// The places in a layer where a pass can be watched, in its order. What follows the last layer
// counts as one more, which has only the first two.
enum class Site : uint8_t {
  kInput,  // The residual stream.
  kNormed,
  kKeys,  // Keys and queries are turned already.
  kValues,
  kQueries,
  kAttended,
  kMiddle,  // The residual stream, between attention and the MLP.
  kMlpNormed,
  kGate,
  kUp,
  kHidden,
};
inline constexpr size_t kSites = static_cast<size_t>(Site::kHidden) + 1;

// Is shown what the forward pass would otherwise forget: for the lens, and for the backward pass.
class Observer {
 public:
  virtual ~Observer() = default;

  // The padded vectors of the positions from `first` to before `end`.
  virtual void see(size_t layer, Site site, size_t first, size_t end,
                   std::span<const float> vectors) = 0;

  // Where one position attends: `powers` times `inverse_sum`. Those past the position are padding.
  virtual void see_attention(size_t layer, size_t head, size_t position,
                             std::span<const float> powers, float inverse_sum) = 0;
};

}  // namespace tokenstep
