#include "decoding/pattern/masks.h"

#include <algorithm>

#include "base/error.h"
#include "text/utf8.h"

namespace tokenstep {
namespace {

constexpr size_t kRemembered = 6;  // For a run, its four lanes, and one more.
constexpr char32_t kBlock = 64;    // So many characters differ only in their last byte.

// The characters of two bytes or more that can be spelled one byte at a time.
CharacterSet spelled_by_bytes(const std::array<bool, 256>& has_byte) {
  const auto has = [&](char byte) { return has_byte[static_cast<uint8_t>(byte)]; };
  const auto last_bytes = std::span(has_byte).subspan(0x80, kBlock);
  const auto count = static_cast<size_t>(std::ranges::count(last_bytes, true));
  CharacterSet set;
  for (char32_t block = 0x80; count > 0 && block <= kLastCharacter; block += kBlock) {
    if (is_surrogate(block)) continue;
    const std::string bytes = to_utf8(block);
    if (!std::all_of(bytes.begin(), bytes.end() - 1, has)) continue;
    if (count == kBlock) set.add(block, block + kBlock - 1);
    for (char32_t i = 0; count < kBlock && i < kBlock; ++i) {
      if (last_bytes[i]) set.add(block + i, block + i);
    }
  }
  return set;
}

}  // namespace

void PatternMasks::learn_spellings() {
  std::vector<uint8_t> is_text(tokenizer_.size(), 1);
  if (const Subwords* subwords = tokenizer_.subwords()) {
    for (const Token id : subwords->controls) is_text[id] = 0;
    for (const Token id : subwords->ends) is_text[id] = 0;
  }
  std::array<bool, 256> has_byte{};
  std::vector<uint32_t> starts{0};
  spellings_.clear();
  for (Token id = 0; id < is_text.size(); ++id) {
    const std::string bytes = is_text[id] != 0 ? tokenizer_.spelling(id) : "";
    if (bytes.size() == 1) has_byte[static_cast<uint8_t>(bytes[0])] = true;
    if (const auto character = single_character(bytes)) alphabet_.add(*character, *character);
    spellings_ += bytes;
    starts.push_back(static_cast<uint32_t>(spellings_.size()));
  }
  alphabet_.add(spelled_by_bytes(has_byte));
  starts_ = std::move(starts);
}

PatternMasks::Reading& PatternMasks::open(const std::string& pattern) {
  if (starts_.empty()) learn_spellings();
  const auto known = std::ranges::find(recent_, pattern, &Reading::pattern);
  if (known == recent_.end()) {
    recent_.emplace_front(pattern, alphabet_);
  } else {
    recent_.splice(recent_.begin(), recent_, known);
  }
  if (recent_.size() > kRemembered) recent_.pop_back();
  return recent_.front();
}

PatternMasks::Reading& PatternMasks::read(const std::string& pattern, std::span<const Token> text) {
  Reading& reading = open(pattern);
  auto& [source, matcher, seen, place] = reading;
  if (std::ranges::mismatch(seen, text).in1 != seen.end()) {
    seen.clear();
    place = matcher.start();
  }
  for (const Token id : text.subspan(seen.size())) {
    matcher.keep_only(place);
    place = spelling(id).empty() ? Matcher::Place{} : matcher.after(place, spelling(id));
    seen.push_back(id);
  }
  return reading;
}

std::vector<uint8_t> PatternMasks::fitting(const std::string& pattern,
                                           std::span<const Token> text) {
  auto& [source, matcher, seen, place] = read(pattern, text);
  if (!place.is_alive()) throw InputError("pattern cannot match the text so far.");
  std::vector<uint8_t> fits(starts_.size() - 1);
  for (Token id = 0; id < fits.size(); ++id) {
    matcher.keep_only(place);
    const std::string_view bytes = spelling(id);
    fits[id] = static_cast<uint8_t>(!bytes.empty() && matcher.after(place, bytes).is_alive());
  }
  if (const Subwords* subwords = tokenizer_.subwords()) {
    for (const Token id : subwords->ends) fits[id] = static_cast<uint8_t>(matcher.is_match(place));
  }
  return fits;
}

bool PatternMasks::is_complete(const std::string& pattern, std::span<const Token> text) {
  const auto& [source, matcher, seen, place] = read(pattern, text);
  return matcher.is_match(place) && !matcher.can_go_on(place);
}

}  // namespace tokenstep
