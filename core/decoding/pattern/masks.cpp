#include "decoding/pattern/masks.h"

#include <set>

#include "base/error.h"
#include "text/utf8.h"

namespace tokenstep {
namespace {

constexpr size_t kRemembered = 6;  // For a run, its four lanes, and one more.
constexpr size_t kWordsAhead = 8;
constexpr char32_t kBlock = 64;  // So many characters differ only in their last byte.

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
  if (drops_spaces_) {
    const std::u16string all = to_utf16(spellings_).value_or(u"");
    std::set<char32_t> letters{U' '};
    for (size_t offset = 0; offset < all.size();) letters.insert(next_character(all, offset));
    for (const char32_t letter : letters) alphabet_.add(letter, letter);
  }
  starts_ = std::move(starts);
}

Matcher::Cursor PatternMasks::after(Matcher& matcher, Matcher::Cursor cursor, Spacing spacing,
                                    Token id) const {
  const std::string_view bytes = spelling(id);
  if (bytes.empty()) return {};
  if (!drops_spaces_) return matcher.after(cursor, bytes);
  if (!tokenizer_.has_space(spacing, id)) {
    const Matcher::Cursor joined = matcher.after(cursor, bytes);
    if (spacing || joined.is_alive()) return joined;
  }
  const Matcher::Cursor spaced = matcher.after(cursor, " ");
  return spaced.is_alive() ? matcher.after(spaced, bytes) : spaced;
}

bool PatternMasks::can_finish(Matcher& matcher, Matcher::Cursor cursor, Spacing spacing,
                              size_t depth) {
  if (!cursor.is_alive()) return false;
  if (depth == 0 || matcher.is_match(cursor)) return true;
  const auto [known, is_new] = can_finish_.try_emplace({cursor.state, spacing}, true);
  if (!is_new) return known->second;
  for (Token id = 0; id + 1 < starts_.size(); ++id) {
    const Matcher::Cursor next = after(matcher, cursor, spacing, id);
    if (can_finish(matcher, next, tokenizer_.spacing_after(spacing, id), depth - 1)) return true;
  }
  known->second = false;
  return false;
}

PatternMasks::OpenPattern& PatternMasks::open(const std::string& pattern) {
  if (starts_.empty()) learn_spellings();
  const auto known = std::ranges::find(recent_, pattern, &OpenPattern::pattern);
  if (known == recent_.end()) {
    recent_.emplace_front(pattern, alphabet_, ++eras_);
  } else {
    recent_.splice(recent_.begin(), recent_, known);
  }
  if (recent_.size() > kRemembered) recent_.pop_back();
  return recent_.front();
}

Matcher::Cursor PatternMasks::end_of(MatchTrail& trail, OpenPattern& opened) {
  Matcher::Cursor cursor = trail.cursors.back();
  if (!opened.matcher.is_full()) return cursor;
  opened.matcher.forget_all_but(cursor);
  opened.era = ++eras_;
  trail = {opened.era, trail.start, trail.first + trail.cursors.size() - 1, {cursor}};
  return cursor;
}

MatchTrail& PatternMasks::read(OpenPattern& opened, TextToMatch subject) {
  if (subject.trail == nullptr) {
    const std::span<const Token> text = subject.text.subspan(subject.start);
    const auto differing = std::ranges::mismatch(text, opened.text).in1;
    const auto shared = static_cast<size_t>(differing - text.begin());
    opened.trail.rewind(shared);
    opened.text.resize(shared);
    opened.text.insert(opened.text.end(), differing, text.end());
    subject = {text, 0, &opened.trail};
  }
  MatchTrail& trail = *subject.trail;
  if (trail.era != opened.era || trail.start != subject.start || trail.cursors.empty()) {
    trail = {opened.era, subject.start, subject.start, {opened.matcher.start()}};
  }
  for (size_t i = trail.first + trail.cursors.size() - 1; i < subject.text.size(); ++i) {
    const Matcher::Cursor cursor = end_of(trail, opened);
    const Spacing spacing = tokenizer_.spacing_at_end(subject.text.first(i).subspan(subject.start));
    trail.cursors.push_back(after(opened.matcher, cursor, spacing, subject.text[i]));
  }
  return trail;
}

std::vector<uint8_t> PatternMasks::fitting(const std::string& pattern, TextToMatch subject) {
  OpenPattern& opened = open(pattern);
  MatchTrail& trail = read(opened, subject);
  Matcher& matcher = opened.matcher;
  Matcher::Cursor cursor = trail.cursors.back();
  if (!cursor.is_alive()) throw InputError(Message("patternLeft", "pattern"));
  std::vector<uint8_t> fits(starts_.size() - 1);
  const Spacing spacing = tokenizer_.spacing_at_end(subject.text.subspan(subject.start));
  can_finish_.clear();
  for (Token id = 0; id < fits.size(); ++id) {
    if (matcher.is_full()) {
      cursor = end_of(trail, opened);
      can_finish_.clear();
    }
    const Matcher::Cursor next = after(matcher, cursor, spacing, id);
    fits[id] = static_cast<uint8_t>(
        drops_spaces_
            ? can_finish(matcher, next, tokenizer_.spacing_after(spacing, id), kWordsAhead)
            : next.is_alive());
  }
  if (const Subwords* subwords = tokenizer_.subwords()) {
    for (const Token id : subwords->ends) fits[id] = static_cast<uint8_t>(matcher.is_match(cursor));
  }
  return fits;
}

bool PatternMasks::is_complete(const std::string& pattern, TextToMatch subject) {
  OpenPattern& opened = open(pattern);
  const Matcher::Cursor cursor = read(opened, subject).cursors.back();
  if (!opened.matcher.is_match(cursor)) return false;
  if (!opened.matcher.can_go_on(cursor)) return true;
  return drops_spaces_ && std::ranges::count(fitting(pattern, subject), 1) == 0;
}

}  // namespace tokenstep
