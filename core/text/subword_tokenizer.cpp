#include "text/subword_tokenizer.h"

#include <algorithm>

#include "text/jinja/value.h"
#include "text/nfc.h"
#include "text/utf8.h"

namespace tokenstep {
namespace {

struct Found {
  size_t length = 0;
  Token token = 0;
};

void append(Encoding& encoding, Token token, uint32_t offset) {
  encoding.tokens.push_back(token);
  encoding.offsets.push_back(offset);
}

bool is_typed(char32_t character) { return (character & jinja::kTyped) != 0; }

// The longest that the text starts with.
Found longest_at(const auto& tokens, std::u32string_view text) {
  Found longest;
  for (size_t length = 1; length <= text.size(); ++length) {
    const auto next = tokens.lower_bound(text.substr(0, length));
    if (next == tokens.end() || !next->first.starts_with(text.substr(0, length))) break;
    if (next->first.size() == length) longest = {length, next->second};
  }
  return longest;
}

PlacedText placed(std::u16string_view text) {
  PlacedText all;
  for (size_t next = 0; next < text.size();) {
    const size_t offset = next;
    all.add(next_character(text, next), offset);
  }
  return all;
}

// A template may have trimmed the question, so each of its characters is looked for in turn.
PlacedText placed_in(const PlacedText& question, size_t end, std::u32string_view marked) {
  PlacedText all;
  auto left = std::ranges::count_if(marked, is_typed);
  size_t next = 0;
  size_t offset = 0;
  for (const char32_t character : marked) {
    if (left == 0) offset = end;
    if (is_typed(character)) {
      --left;
      next = std::min(question.characters.find(jinja::unmarked(character), next), question.size());
      offset = next < question.size() ? question.offsets[next++] : end;
    }
    all.add(jinja::unmarked(character), offset);
  }
  return all;
}

}  // namespace

SubwordTokenizer::SubwordTokenizer(Parts parts) : parts_(std::move(parts)) {
  for (const Added& added : parts_.added) added_.try_emplace(to_utf32(added.text), added.token);
  for (const Token token : parts_.subwords.controls) {
    const std::u16string text = to_utf16(parts_.spellings[token]).value_or(u"");
    if (text.size() <= kLongestAdded) controls_.try_emplace(to_utf32(text), token);
  }
}

Encoding SubwordTokenizer::encode(std::u16string_view text) const {
  return encode_placed(placed(text), {});
}

Encoding SubwordTokenizer::encode_placed(const PlacedText& text, std::u32string_view marked) const {
  Encoding encoding;
  Skipped skipped;
  std::optional<Token> typed_control;
  PlacedText plain;
  const auto read_plain = [&] {
    if (parts_.is_nfc) plain = to_nfc(plain);
    append_words(encoding, skipped, plain);
    plain.resize(0);
  };
  for (size_t at = 0; at < text.size();) {
    const std::u32string_view rest = std::u32string_view(text.characters).substr(at);
    Found found = longest_at(added_, rest);
    if (const Found control = longest_at(controls_, rest); control.length > found.length) {
      if (!marked.empty() && std::ranges::none_of(marked.substr(at, control.length), is_typed)) {
        found = control;
      } else if (!typed_control) {
        typed_control = control.token;
      }
    }
    if (found.length == 0) {
      plain.add(rest[0], text.offsets[at++]);
      continue;
    }
    read_plain();
    append(encoding, found.token, text.offsets[at]);
    at += found.length;
  }
  read_plain();
  encoding.notices = skipped.notices();
  if (typed_control) {
    const Message notice("typedControl", spelling(*typed_control));
    encoding.notices.push_back(notice);
  }
  return encoding;
}

void SubwordTokenizer::append_words(Encoding& encoding, Skipped& skipped,
                                    const PlacedText& text) const {
  std::vector<TokenAt> word;
  for (size_t at = 0; at < text.size();) {
    const std::u32string_view rest = std::u32string_view(text.characters).substr(at);
    word.clear();
    for (const char32_t character : rest.substr(0, first_word_length(rest, parts_.pre_tokenizer))) {
      if (!append_bytes(word, character, text.offsets[at++])) skipped.add(character);
    }
    parts_.merges.apply(word);
    for (const TokenAt& each : word) append(encoding, each.token, each.offset);
  }
}

bool SubwordTokenizer::append_bytes(std::vector<TokenAt>& word, char32_t character,
                                    uint32_t offset) const {
  if (is_surrogate(character)) return false;
  const size_t before = word.size();
  for (const char byte : to_utf8(character)) {
    const std::optional<Token> token = parts_.of_byte[static_cast<uint8_t>(byte)];
    if (!token) {
      word.resize(before);
      return false;
    }
    word.push_back({*token, offset});
  }
  return true;
}

// No merge crossed the ends of a token that a text was cut into, so its bytes merge alone just as
// they did there.
std::optional<TokenMerges> SubwordTokenizer::merges_of(Token token) const {
  const auto is_it = [token](const auto& entry) { return entry.second == token; };
  if (std::ranges::any_of(added_, is_it) || std::ranges::any_of(controls_, is_it)) return {};
  TokenMerges built;
  std::vector<TokenAt> word;
  for (const char byte : parts_.spellings[token]) {
    const std::optional<Token> own = parts_.of_byte[static_cast<uint8_t>(byte)];
    if (!own) return {};
    word.push_back({*own, static_cast<uint32_t>(word.size())});
    built.bytes.push_back(*own);
  }
  parts_.merges.apply(word, &built.merges);
  if (word.size() != 1 || word.front().token != token) return {};
  return built;
}

Encoding SubwordTokenizer::encode_chat(std::u16string_view question, Thinking thinking) const {
  const PlacedText typed = placed(question);
  const ChatTemplate::Asked asked = parts_.subwords.chat.ask(typed.characters, thinking);
  Encoding chat = encode_placed(placed_in(typed, question.size(), asked.text), asked.text);
  for (const Message& notice : asked.notices) chat.notices.push_back(notice);
  if (!parts_.start_token) return chat;
  // The model reads its start token in any case, and Transformers gives a chat only the template's.
  if (chat.tokens.empty() || chat.tokens.front() != *parts_.start_token) {
    const Message notice("chatStartToken", legible(spelling(*parts_.start_token)));
    chat.notices.push_back(notice);
    return chat;
  }
  chat.tokens.erase(chat.tokens.begin());
  chat.offsets.erase(chat.offsets.begin());
  return chat;
}

}  // namespace tokenstep
