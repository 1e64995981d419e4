// Any bytes must load or be refused, whole or in pieces alike, and a model that loads must take
// steps.

#include <algorithm>
#include <cstdlib>

#include "engine.h"
#include "text/utf8.h"

using namespace tokenstep;

namespace {

// Empty if the file is refused.
std::vector<double> logits_of(Bytes file, size_t piece) try {
  ModelLoader loader;
  for (size_t start = 0; start < file.size(); start += piece) {
    loader.feed(file.subspan(start, std::min(piece, file.size() - start)));
  }
  Engine engine(loader.finish());
  const Trace step = engine.step(u"ab c’\r\nde<t>", {.mode = "top-p"}, file.size()).trace;
  if (!(step.last().probabilities.at(step.draw.id) > 0)) std::abort();
  engine.generate(u"ab d", {.mode = "min-p"}, file.size(), 3);
  if (!to_utf16(engine.label(step.draw.id))) std::abort();
  if (engine.has_chat()) engine.logits(engine.chat(u" ab").tokens);
  return step.logits;
} catch (const InputError&) {
  return {};
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (logits_of({data, size}, size) != logits_of({data, size}, 1 + size % 97)) std::abort();
  return 0;
}
