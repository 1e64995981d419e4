// Any bytes must load or be refused, and a model that loads must take steps.

#include <cstdlib>

#include "engine.h"

using namespace tokenstep;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    Engine engine({data, size});
    const Trace step = engine.step(u"ab c’\r\nde", {.mode = "top-p"}, size).trace;
    if (!(step.last().probabilities.at(step.draw.id) > 0)) std::abort();
    engine.generate(u"ab d", {.mode = "min-p"}, size, 6);
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
