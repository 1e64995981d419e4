// The input is a pattern. One that is accepted must lead to a match from wherever it lets a text
// go.

#include <cstdlib>

#include "base/error.h"
#include "decoding/pattern/masks.h"
#include "text/character_tokenizer.h"

using namespace tokenstep;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const CharacterTokenizer tokenizer(U"ab1 -.{\né雪😀");
  const std::string pattern(reinterpret_cast<const char*>(data), size);
  PatternMasks masks(tokenizer);
  try {
    masks.check(pattern);
  } catch (const InputError&) {
    return 0;
  }
  std::vector<Token> text;
  while (text.size() < 20) {
    const std::vector<uint8_t> fits = masks.fitting(pattern, {text});
    std::vector<Token> choices;
    for (Token id = 0; id < fits.size(); ++id) {
      if (fits[id] != 0) choices.push_back(id);
    }
    if (choices.empty() != masks.is_complete(pattern, {text})) std::abort();
    if (choices.empty()) break;
    text.push_back(choices[(size + 7 * text.size()) % choices.size()]);
  }
  return 0;
}
