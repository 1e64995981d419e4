// The input's first UTF-16 units are a vocabulary, and the rest a prompt.

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "model/tokenizer.h"
#include "model/utf8.h"

using namespace tokenstep;

namespace {

void insist(bool is_true) {
  if (!is_true) std::abort();
}

std::u32string vocabulary_from(std::u16string_view units) {
  std::u32string characters = U"😀";
  for (const char32_t unit : units) {
    if (!is_surrogate(unit) && characters.find(unit) == std::u32string::npos) characters += unit;
  }
  return characters;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size < 2) return 0;
  std::u16string units(size / 2, u'\0');
  std::memcpy(units.data(), data, 2 * units.size());
  const size_t split = std::min<size_t>(units.size(), data[0] % 32);
  const Tokenizer tokenizer(vocabulary_from(units.substr(0, split)));
  const std::u16string prompt = units.substr(split);

  const Encoding encoding = tokenizer.encode(prompt);
  insist(encoding.tokens.size() <= 3 * prompt.size());
  insist(encoding.skipped.empty() || !encoding.skip_notice().empty());
  insist(tokenizer.offset_of(prompt, encoding, encoding.tokens.size() / 2) <= prompt.size());

  // What the model read, read again, is the same.
  Encoding again;
  for (const Token token : encoding.tokens) {
    const char32_t character = tokenizer.characters().at(token);
    insist(single_character(to_utf8(character)) == character);
    tokenizer.append(again, character);
  }
  insist(again.tokens == encoding.tokens);
  return 0;
}
