#include "model/tokenizer.h"

#include <algorithm>

#include "base/error.h"
#include "model/folding.h"
#include "model/utf8.h"

namespace tokenstep {
namespace {

constexpr size_t kMostNamedSkips = 8;

// Advances `offset`. Half a surrogate pair comes back as itself, and no vocabulary holds one.
char32_t next_character(std::u16string_view text, size_t& offset) {
  const char32_t first = text[offset++];
  if ((first & 0xFC00U) != 0xD800 || offset == text.size() || (text[offset] & 0xFC00U) != 0xDC00) {
    return first;
  }
  return 0x10000 + ((first & 0x3FFU) << 10U) + (text[offset++] & 0x3FFU);
}

std::string describe(char32_t character) {
  std::string digits;
  for (char32_t rest = character; rest > 0 || digits.size() < 4; rest /= 16) {
    digits.insert(digits.begin(), "0123456789ABCDEF"[rest % 16]);
  }
  const bool is_control = character < 0x20 || (character >= 0x7F && character < 0xA0);
  if (is_control || is_surrogate(character)) return "U+" + digits;
  return '"' + to_utf8(character) + "\" (U+" + digits + ")";
}

}  // namespace

std::string Encoding::skip_notice() const {
  std::string names;
  for (const char32_t character : skipped)
    names += (names.empty() ? "" : ", ") + describe(character);
  return "Skipped " + names + (skipped_others ? " and others" : "") +
         ": not in this model's vocabulary.";
}

Tokenizer::Tokenizer(std::u32string characters) : characters_(std::move(characters)) {
  for (Token token = 0; token < characters_.size(); ++token) {
    const char32_t character = characters_[token];
    if (!tokens_.emplace(character, token).second) {
      throw InputError("The model's vocabulary holds " + describe(character) + " twice.");
    }
    if (character < ascii_.size()) ascii_[character] = token;
  }
}

std::optional<Token> Tokenizer::find(char32_t character) const {
  if (character < ascii_.size()) return ascii_[character];
  const auto found = tokens_.find(character);
  if (found == tokens_.end()) return std::nullopt;
  return found->second;
}

Encoding Tokenizer::encode(std::u16string_view text) const {
  Encoding encoding;
  // A long prompt is read again on every step, so its plain beginning gets a tight loop.
  encoding.tokens.resize(text.size());
  Token* const tokens = encoding.tokens.data();
  size_t offset = 0;
  for (; offset < text.size() && text[offset] < ascii_.size(); ++offset) {
    const std::optional<Token> token = ascii_[text[offset]];
    if (!token) break;
    tokens[offset] = *token;
  }
  encoding.tokens.resize(offset);
  while (offset < text.size()) append(encoding, next_character(text, offset));
  return encoding;
}

void Tokenizer::append(Encoding& encoding, char32_t character) const {
  const bool ends_crlf = character == U'\n' && encoding.after_folded_return;
  encoding.after_folded_return = false;
  if (ends_crlf) return;
  if (const auto token = find(character)) {
    encoding.tokens.push_back(*token);
  } else {
    append_unknown(encoding, character);
  }
}

void Tokenizer::append_unknown(Encoding& encoding, char32_t character) const {
  encoding.is_verbatim = false;
  const auto twin = plain_twin(character);
  if (twin && std::ranges::all_of(*twin, [&](char32_t part) { return find(part).has_value(); })) {
    for (const char32_t part : *twin) encoding.tokens.push_back(tokens_.at(part));
    encoding.after_folded_return = character == U'\r';
  } else if (encoding.skipped.find(character) == std::u32string::npos) {
    if (encoding.skipped.size() < kMostNamedSkips) {
      encoding.skipped += character;
    } else {
      encoding.skipped_others = true;
    }
  }
}

size_t Tokenizer::offset_of(std::u16string_view text, const Encoding& encoded, size_t index) const {
  if (index == 0 || (encoded.is_verbatim && encoded.tokens.size() == text.size())) return index;
  Encoding encoding;
  for (size_t offset = 0; offset < text.size();) {
    const size_t start = offset;
    append(encoding, next_character(text, offset));
    if (encoding.tokens.size() > index) return start;
  }
  return text.size();
}

}  // namespace tokenstep
