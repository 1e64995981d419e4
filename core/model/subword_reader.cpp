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

// Reads the merges a few at a time, since all at once would hold up a page.
class MergeReader {
 public:
  MergeReader(ListedSubwords& listed, TokenIndex ids, Merges& merges)
      : count_(listed.merge_count),
        rule_at_(std::move(listed.merge_at)),
        ids_(std::move(ids)),
        merges_(&merges) {
    merges = Merges(count_);
  }

  bool operator()() {
    const size_t end = std::min(count_, next_ + kMergesAtATime);
    for (; next_ < end; ++next_) add(rule_at_(next_));
    return next_ == count_;
  }

 private:
  void add(const MergeRule& rule) {
    const auto [first, second] = rule;
    const auto left = ids_.find(first);
    const auto right = ids_.find(second);
    const auto result = ids_.find(joined_.assign(first).append(second));
    if (!left || !right || !result) {
      if (!second.empty()) joined_.insert(first.size(), " ");
      gguf::damaged(Message("brokenMerge", gguf::quoted(joined_)));
    }
    merges_->add(*left, *right, *result);
  }

  size_t count_;
  std::function<MergeRule(size_t)> rule_at_;
  size_t next_ = 0;
  TokenIndex ids_;
  Merges* merges_;
  std::string joined_;
};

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
  const std::vector<ListedToken>& tokens = listed.tokens;
  SubwordTokenizer::Parts parts{.pre_tokenizer = listed.pre_tokenizer, .is_nfc = listed.is_nfc};
  TokenIndex ordinary(tokens.size());
  parts.spellings.reserve(tokens.size());
  for (Token id = 0; id < tokens.size(); ++id) {
    const auto [spelling, type] = tokens[id];
    auto bytes = type == kNormal ? bytes_of_symbols(spelling) : std::nullopt;
    const auto added = type == kUserDefined ? to_utf16(spelling) : std::nullopt;
    if (bytes && !bytes->empty()) {
      ordinary.add(spelling, id);
    } else if (added && !added->empty() && added->size() <= SubwordTokenizer::kLongestAdded) {
      parts.added.push_back({*added, id});
    } else {
      parts.subwords.controls.push_back(id);
    }
    parts.spellings.push_back(bytes ? std::move(*bytes) : std::string(spelling));
  }
  checked_whole(Message("modelAddedTokens"), parts.added.size(), 0, kMostAddedTokens);
  for (size_t byte = 0; byte < parts.of_byte.size(); ++byte) {
    parts.of_byte[byte] = ordinary.find(to_utf8(symbol_of_byte(static_cast<uint8_t>(byte))));
  }
  // A token may be both added and the result of a merge.
  for (const auto& added : parts.added) ordinary.add(tokens[added.token].spelling, added.token);
  parts.subwords.ends = std::move(listed.ends);
  parts.empty_text_token = listed.empty_text_token;
  parts.subwords.chat = read_chat(listed);
  parts.start_token = listed.start;

  auto tokenizer = std::make_unique<SubwordTokenizer>(std::move(parts));
  MergeReader merges(listed, std::move(ordinary), tokenizer->merges());
  Vocabulary vocabulary{.tokenizer = std::move(tokenizer),
                        .row_of_token = std::vector<size_t>(tokens.size()),
                        .all_rows = tokens.size(),
                        .read_more = std::move(merges)};
  vocabulary.notices = vocabulary.tokenizer->subwords()->chat.notices();
  std::iota(vocabulary.row_of_token.begin(), vocabulary.row_of_token.end(), 0);
  return vocabulary;
}

}  // namespace tokenstep
