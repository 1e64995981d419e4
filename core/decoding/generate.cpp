#include "decoding/generate.h"

#include "sampling/draw.h"

namespace tokenstep {

Generation generate(const NextLogits& next_logits, Continuation run, double count) {
  for (size_t left = checked_count(count); left > 0 && !run.has_ended(); --left) {
    run.append(draw(run.chances(next_logits(run.text())), run.u()).id);
  }
  return run.result();
}

}  // namespace tokenstep
