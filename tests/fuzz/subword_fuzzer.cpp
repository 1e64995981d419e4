// The input's first bytes choose a pre-tokenizer and merges, and the rest is a prompt in UTF-16.

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <span>

#include "text/nfc.h"
#include "text/subword_tokenizer.h"
#include "text/utf8.h"

using namespace tokenstep;

namespace {

constexpr Token kThink = 256;
constexpr Token kMarker = 257;
constexpr char32_t kLacking = 4;  // The one byte without a token.

struct Rule {
  Token left, right, result;
};

void insist(bool is_true) {
  if (!is_true) std::abort();
}

// Common in the words that fuzzing finds, so that rules apply to them.
std::vector<Token> common_bytes() { return {0, ' ', '\n', '\'', 'a', 's', '1', 0xBF, 0xEF}; }

// As in some real vocabularies, rules may come in any order, and two may make the same token.
std::vector<Rule> rules_from(std::span<const uint8_t> choices,
                             std::vector<std::string>& spellings) {
  std::vector<Token> known = common_bytes();
  std::vector<Rule> rules;
  for (size_t i = 0; i + 1 < choices.size(); i += 2) {
    const Token left = known[choices[i] % known.size()];
    const Token right = known[choices[i + 1] % known.size()];
    const std::string joined = spellings[left] + spellings[right];
    const auto result =
        static_cast<Token>(std::ranges::find(spellings, joined) - spellings.begin());
    if (result == spellings.size()) spellings.push_back(joined);
    known.push_back(result);
    rules.insert(choices[i] < 200 ? rules.end() : rules.begin(), {left, right, result});
  }
  return rules;
}

// BPE as it is defined, in quadratic time.
std::vector<Token> slowly_merged(std::vector<Token> word, const std::vector<Rule>& rules) {
  for (auto rule = rules.begin(); rule != rules.end();) {
    const auto pair = std::ranges::adjacent_find(
        word, [&](Token left, Token right) { return left == rule->left && right == rule->right; });
    if (pair == word.end()) {
      ++rule;
      continue;
    }
    *pair = rule->result;
    word.erase(pair + 1);
    rule = rules.begin();
  }
  return word;
}

void check_merges(const Merges& merges, const std::vector<Rule>& rules,
                  std::span<const uint8_t> choices) {
  const std::vector<Token> common = common_bytes();
  std::vector<Token> tokens;
  std::vector<TokenAt> word;
  for (const uint8_t choice : choices) {
    word.push_back({tokens.emplace_back(common[choice % common.size()]), 0});
  }
  merges.apply(word);
  insist(std::ranges::equal(word, slowly_merged(tokens, rules), {}, &TokenAt::token));
}

// The tokens spell all that can be read, and each has the offset of its first byte's character.
void check_round_trip(const Tokenizer& tokenizer, std::u16string_view prompt) {
  std::string readable;
  std::vector<size_t> offset_of_byte;
  bool has_skipped = false;
  for (size_t next = 0; next < prompt.size();) {
    const size_t offset = next;
    const char32_t character = next_character(prompt, next);
    const bool is_skipped = is_surrogate(character) || character == kLacking;
    has_skipped = has_skipped || is_skipped;
    if (!is_skipped) readable += to_utf8(character);
    offset_of_byte.resize(readable.size(), offset);
  }
  const Encoding encoding = tokenizer.encode(prompt);
  std::string read;
  for (size_t i = 0; i < encoding.tokens.size(); ++i) {
    insist(encoding.offset_of(i) == offset_of_byte.at(read.size()));
    read += tokenizer.spelling(encoding.tokens[i]);
  }
  insist(read == readable);
  const bool has_marker = prompt.find(u"<|>") != std::u16string_view::npos;
  insist(encoding.notices.size() == (has_skipped ? 1U : 0U) + (has_marker ? 1U : 0U));
}

// A normal form is its own, and its offsets stay in order.
void check_nfc(std::u16string_view prompt) {
  PlacedText text;
  for (const char32_t character : to_utf32(prompt)) text.add(character, text.size());
  const PlacedText normal = to_nfc(text);
  insist(normal.offsets.size() == normal.size() && std::ranges::is_sorted(normal.offsets));
  insist(to_nfc(normal).characters == normal.characters);
}

// No question can add a marker to the format's three.
void check_chat(const Tokenizer& tokenizer, std::u16string_view question) {
  const Encoding chat = tokenizer.encode_chat(question, {});
  insist(std::ranges::count(chat.tokens, kMarker) == 3);
  insist(chat.offsets.size() == chat.tokens.size() && std::ranges::is_sorted(chat.offsets));
  insist(chat.offsets.back() == question.size());
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::span input(data, size);
  if (size < 2 || size < 2U + input[1] % 32) return 0;
  const auto choices = input.subspan(2, input[1] % 32);
  const auto rest = input.subspan(2 + choices.size());

  SubwordTokenizer::Parts parts{
      .pre_tokenizer = static_cast<PreTokenizer>(input[0] % 3),
      .added = {{u"<t>", kThink}},
      .subwords = {.controls = {kMarker},
                   .chat = ChatTemplate({.jinja = "<|><|>{{ messages[0].content }}<|>"})}};
  for (Token byte = 0; byte < parts.of_byte.size(); ++byte) {
    parts.spellings.emplace_back(1, static_cast<char>(byte));
    if (byte != kLacking) parts.of_byte[byte] = byte;
  }
  parts.spellings.insert(parts.spellings.end(), {"<t>", "<|>"});
  const std::vector<Rule> rules = rules_from(choices, parts.spellings);
  for (const Rule& rule : rules) parts.merges.add(rule.left, rule.right, rule.result);
  check_merges(parts.merges, rules, rest.first(std::min<size_t>(rest.size(), 64)));

  // A byte for each unit reaches the rules for ASCII far sooner than two.
  std::u16string prompt(rest.begin(), rest.end());
  if (input[0] >= 128 && !rest.empty()) {
    prompt.resize(rest.size() / 2);
    std::memcpy(prompt.data(), rest.data(), 2 * prompt.size());
  }
  const SubwordTokenizer tokenizer(std::move(parts));
  check_round_trip(tokenizer, prompt);
  check_chat(tokenizer, prompt);
  check_nfc(prompt);
  return 0;
}
