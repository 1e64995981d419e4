// Any bytes must load or be refused, and a model that loads must take steps.

#include <cstdlib>

#include "decoding/decoder.h"

using namespace tokenstep;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    const Model model = load_model({data, size});
    Decoder decoder(model);
    const Sample step = decoder.step(u"ab c’\r\nde", {.mode = "top-p"}, size).sample;
    if (!(step.snapshots.back().probabilities.at(step.draw.id) > 0)) std::abort();
    decoder.generate(u"ab d", {.mode = "min-p"}, size, 6);
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
