// Keeps the likeliest token alone.

#include "sampling/stage.h"

namespace tokenstep::stages {
namespace {

Outcome run(Distribution ranked, const Inputs& /*in*/, const Context& /*context*/) {
  ranked.resize(1);
  return {renormalized(std::move(ranked))};
}

}  // namespace

Stage greedy() {
  return {
      .name = "greedy",
      .label = "Greedy",
      .kind = Kind::kFilter,
      .place = Place::kLast,
      .run = run,
  };
}

}  // namespace tokenstep::stages
