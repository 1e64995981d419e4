#include "sampling/text_index.h"

#include <algorithm>

namespace tokenstep {
namespace {

constexpr uint64_t kScansPerAppend = 32;  // About how their costs compare, for one token.

}  // namespace

void TextIndex::Counts::move_to(std::span<const Token> text, size_t end) {
  for (; length < end; ++length) ++by_id[text[length]];
  for (; length > end; --length) --by_id[text[length - 1]];
}

std::vector<uint32_t> TextIndex::counts(std::span<const Token> text, size_t start,
                                        size_t vocabulary) {
  all_.by_id.resize(vocabulary);
  all_.move_to(text, text.size());
  std::vector<uint32_t> rest = all_.by_id;
  if (start == 0) return rest;
  skipped_.by_id.resize(vocabulary);
  skipped_.move_to(text, std::min(start, text.size()));
  for (size_t id = 0; id < vocabulary; ++id) rest[id] -= skipped_.by_id[id];
  return rest;
}

const SuffixAutomaton* TextIndex::automaton(std::span<const Token> text) {
  scanned_ += text.size();
  if (scanned_ < kScansPerAppend * (text.size() - automaton_.size())) return nullptr;
  scanned_ = 0;
  for (const Token token : text.subspan(automaton_.size())) automaton_.append(token);
  return &automaton_;
}

void TextIndex::rewind(std::span<const Token> text, size_t length) {
  all_.move_to(text, std::min(length, all_.length));
  skipped_.move_to(text, std::min(length, skipped_.length));
  while (automaton_.size() > length) automaton_.remove_last();
}

}  // namespace tokenstep
