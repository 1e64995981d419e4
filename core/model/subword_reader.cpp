#include <algorithm>
#include <numeric>

#include "model/refusal.h"
#include "model/vocabulary.h"
#include "text/byte_alphabet.h"
#include "text/subword_tokenizer.h"
#include "text/token_index.h"
#include "text/utf8.h"

namespace tokenstep {
namespace {

constexpr size_t kTokensAtATime = 8192;
constexpr size_t kMergesAtATime = 2048;
constexpr size_t kMostAddedTokens = 1024;

constexpr std::string_view kTurnStart = "<|im_start|>";
constexpr std::string_view kTurnEnd = "<|im_end|>";

PreTokenizer read_pre_tokenizer(const gguf::File& file) {
  const std::string key = "tokenizer.ggml.pre";
  const std::string_view name = file.string(key);
  if (name == "gpt-2") return PreTokenizer::kGpt2;
  if (name == "smollm") return PreTokenizer::kSmolLm;
  if (name == "qwen2") return PreTokenizer::kQwen2;
  cannot_run(Message("otherPreTokenizer", key, gguf::quoted(name)));
}

std::optional<Token> read_id(const gguf::File& file, const std::string& name, size_t count) {
  const std::string key = "tokenizer.ggml." + name + "_token_id";
  if (!file.has_key(key)) return std::nullopt;
  return static_cast<Token>(file.whole(key, 0, count - 1));
}

std::optional<Token> find_control(std::span<const ListedToken> tokens, std::string_view spelling) {
  for (Token id = 0; id < tokens.size(); ++id) {
    const double type = tokens[id].type;
    if (type != kNormal && type != kUserDefined && tokens[id].spelling == spelling) return id;
  }
  return std::nullopt;
}

// As in llama.cpp, two spellings end a run whether or not a key names them.
std::vector<Token> read_ends(const gguf::File& file, std::span<const ListedToken> tokens) {
  const size_t count = tokens.size();
  std::vector<Token> ends;
  for (const std::optional<Token> end :
       {read_id(file, "eos", count), read_id(file, "eot", count), read_id(file, "eom", count),
        find_control(tokens, "<|endoftext|>"), find_control(tokens, kTurnEnd)}) {
    if (end && std::ranges::find(ends, *end) == ends.end()) ends.push_back(*end);
  }
  return ends;
}

ChatTemplate read_chat(const ListedSubwords& listed) {
  const auto spelling = [&](std::optional<Token> id) {
    return id ? std::optional(std::string(listed.tokens[*id].spelling)) : std::nullopt;
  };
  return ChatTemplate({.jinja = listed.chat_template,
                       .bos = spelling(listed.bos),
                       .eos = spelling(listed.eos),
                       .has_chatml_tokens = find_control(listed.tokens, kTurnStart) &&
                                            find_control(listed.tokens, kTurnEnd)});
}

// Reads the tokens and then the merges a few at a time, since all at once would hold up a page.
class SubwordReader {
 public:
  explicit SubwordReader(ListedSubwords listed)
      : listed_(std::move(listed)),
        parts_{.pre_tokenizer = listed_.pre_tokenizer,
               .is_nfc = listed_.is_nfc,
               .merges = Merges(listed_.merge_count),
               .empty_text_token = listed_.empty_text_token,
               .start_token = listed_.start},
        ordinary_(listed_.tokens.size()) {
    parts_.spellings.reserve(listed_.tokens.size());
  }

  // True once the model has its tokenizer.
  bool read_more(Model& model) {
    if (parts_.spellings.size() < listed_.tokens.size()) {
      read_tokens();
      return false;
    }
    const size_t end = std::min(listed_.merge_count, next_merge_ + kMergesAtATime);
    for (; next_merge_ < end; ++next_merge_) add_merge(listed_.merge_at(next_merge_));
    if (next_merge_ < listed_.merge_count) return false;
    parts_.subwords.ends = listed_.ends;
    parts_.subwords.chat = read_chat(listed_);
    for (const Message& notice : parts_.subwords.chat.notices()) model.notices.push_back(notice);
    model.tokenizer = std::make_unique<SubwordTokenizer>(std::move(parts_));
    return true;
  }

 private:
  void read_tokens() {
    const std::vector<ListedToken>& tokens = listed_.tokens;
    const size_t end = std::min(tokens.size(), parts_.spellings.size() + kTokensAtATime);
    for (size_t id = parts_.spellings.size(); id < end; ++id) add_token(static_cast<Token>(id));
    if (end < tokens.size()) return;
    checked_whole(Message("modelAddedTokens"), parts_.added.size(), 0, kMostAddedTokens);
    for (size_t byte = 0; byte < parts_.of_byte.size(); ++byte) {
      parts_.of_byte[byte] = ordinary_.find(to_utf8(symbol_of_byte(static_cast<uint8_t>(byte))));
    }
    // A token may be both added and the result of a merge.
    for (const auto& added : parts_.added) ordinary_.add(tokens[added.token].spelling, added.token);
  }

  void add_token(Token id) {
    const auto [spelling, type] = listed_.tokens[id];
    auto bytes = type == kNormal ? bytes_of_symbols(spelling) : std::nullopt;
    const auto added = type == kUserDefined ? to_utf16(spelling) : std::nullopt;
    if (bytes && !bytes->empty()) {
      ordinary_.add(spelling, id);
    } else if (added && !added->empty() && added->size() <= SubwordTokenizer::kLongestAdded) {
      parts_.added.push_back({*added, id});
    } else {
      parts_.subwords.controls.push_back(id);
    }
    parts_.spellings.push_back(bytes ? std::move(*bytes) : std::string(spelling));
  }

  void add_merge(const MergeRule& rule) {
    const auto [first, second] = rule;
    const auto left = ordinary_.find(first);
    const auto right = ordinary_.find(second);
    const auto result = ordinary_.find(joined_.assign(first).append(second));
    if (!left || !right || !result) {
      if (!second.empty()) joined_.insert(first.size(), " ");
      gguf::damaged(Message("brokenMerge", gguf::quoted(joined_)));
    }
    parts_.merges.add(*left, *right, *result);
  }

  ListedSubwords listed_;
  SubwordTokenizer::Parts parts_;
  TokenIndex ordinary_;
  size_t next_merge_ = 0;
  std::string joined_;
};

}  // namespace

MergeRule split_merge(std::string_view rule) {
  const std::string_view first = rule.substr(0, rule.find(' '));
  return {first, rule.substr(std::min(rule.size(), first.size() + 1))};
}

ListedSubwords list_subwords(const gguf::File& file, std::span<const ListedToken> tokens,
                             std::optional<Token> start) {
  const std::string chat_key = "tokenizer.chat_template";
  const std::optional<Token> bos = read_id(file, "bos", tokens.size());
  const std::optional<Token> eos = read_id(file, "eos", tokens.size());
  std::vector<std::string_view> rules = file.strings("tokenizer.ggml.merges", kMostMerges);
  return {
      .tokens = {tokens.begin(), tokens.end()},
      .merge_count = rules.size(),
      .merge_at = [rules = std::move(rules)](size_t i) { return split_merge(rules[i]); },
      .pre_tokenizer = read_pre_tokenizer(file),
      .bos = bos,
      .eos = eos,
      .empty_text_token = bos.value_or(eos.value_or(0)),
      .start = start,
      .ends = read_ends(file, tokens),
      .chat_template = file.has_list(chat_key) ? "" : file.string(chat_key, ""),
  };
}

Vocabulary read_subwords(ListedSubwords listed) {
  const size_t count = listed.tokens.size();
  const auto reader = std::make_shared<SubwordReader>(std::move(listed));
  Vocabulary vocabulary{.row_of_token = std::vector<size_t>(count),
                        .all_rows = count,
                        .read_more = [reader](Model& model) { return reader->read_more(model); }};
  std::iota(vocabulary.row_of_token.begin(), vocabulary.row_of_token.end(), 0);
  return vocabulary;
}

}  // namespace tokenstep
