#include "hub/tokenizer_files.h"

#include <algorithm>
#include <deque>

#include "hub/config.h"
#include "model/refusal.h"

namespace tokenstep::hub {
namespace {

constexpr std::string_view kQwenSplit =
    R"((?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+)";

// The steps of a part of the pipeline, which is nothing, one step, or a sequence under this key.
std::vector<Json> steps_of(const Json& part, std::string_view key) {
  if (!part.exists()) return {};
  if (part["type"].string() != "Sequence") return {part};
  const Json list = part[key];
  std::vector<Json> steps;
  steps.reserve(list.length());
  for (size_t i = 0; i < list.length(); ++i) steps.push_back(list.at(i));
  return steps;
}

bool asks_for_nfc(const Json& normalizer) {
  const std::vector<Json> steps = steps_of(normalizer, "normalizers");
  for (const Json& step : steps) {
    if (step["type"].string() != "NFC") step["type"].refuse();
  }
  return !steps.empty();
}

// GPT-2 has the ByteLevel step alone. SmolLM2 parts digits before it, and Qwen has its own pattern.
PreTokenizer read_pre_tokenizer(const Json& part) {
  const std::vector<Json> steps = steps_of(part, "pretokenizers");
  const auto is_byte_level = [](const Json& step) { return step["type"].string() == "ByteLevel"; };
  if (std::ranges::none_of(steps, is_byte_level)) cannot_run(Message("notByteLevel"));
  const Json& last = steps.back();
  if (!is_byte_level(last)) last["type"].refuse();
  last["add_prefix_space"].require_flag(false);
  if (steps.size() > 2) steps[1]["type"].refuse();
  const Json& first = steps.front();
  const std::string_view type = first["type"].string();
  if (last["use_regex"].flag(true) != (type != "Split")) last["use_regex"].refuse();
  if (steps.size() == 1) return PreTokenizer::kGpt2;
  if (type == "Digits") {
    if (!first["individual_digits"].flag(false)) first["individual_digits"].refuse();
    return PreTokenizer::kSmolLm;
  }
  if (type != "Split") first["type"].refuse();
  if (first["pattern"]["Regex"].string("") != kQwenSplit) first["pattern"]["Regex"].refuse();
  first["behavior"].require_string("Isolated");
  first["invert"].require_flag(false);
  return PreTokenizer::kQwen2;
}

void check_bpe(const Json& model) {
  if (model["byte_fallback"].flag(false)) cannot_run(Message("notByteLevel"));
  model["type"].require_string("BPE");
  model["dropout"].require_number(0);
  model["continuing_subword_prefix"].require_string("");
  model["end_of_word_suffix"].require_string("");
  model["ignore_merges"].require_flag(false);
}

// The one token that the post-processor may put before a text.
std::optional<size_t> read_start(const Json& processor, size_t token_rows) {
  std::optional<size_t> start;
  for (const Json& step : steps_of(processor, "processors")) {
    // This one only trims offsets.
    if (step["type"].string() == "ByteLevel") continue;
    step["type"].require_string("TemplateProcessing");
    const Json pieces = step["single"];
    const size_t count = pieces.length();
    if (count == 0 || count > (start ? 1U : 2U) || !pieces.at(count - 1)["Sequence"].exists())
      pieces.refuse();
    if (count == 1) continue;
    const Json ids = step["special_tokens"][pieces.at(0)["SpecialToken"]["id"].string()]["ids"];
    if (ids.length() != 1) pieces.refuse();
    start = ids.at(0).whole(0, token_rows - 1);
  }
  return start;
}

MergeRule merge_of(const Json& rule) {
  if (rule.is_string()) return split_merge(rule.string());
  if (rule.length() != 2) rule.refuse();
  return {rule.at(0).string(), rule.at(1).string()};
}

// chat_template.jinja wins. Of several templates, Transformers takes the one named "default".
std::string_view chat_template_of(const TokenizerFiles& files) {
  if (!files.chat_template.empty()) return files.chat_template;
  const Json given = files.settings["chat_template"];
  if (given.is_object()) return given["default"].string("");
  if (!given.is_list()) return given.string("");
  for (size_t i = 0; i < given.length(); ++i) {
    if (given.at(i)["name"].string() == "default") return given.at(i)["template"].string();
  }
  return "";
}

// Puts each token of the two files at its id.
class TokenLister {
 public:
  TokenLister(const TokenizerFiles& files, size_t rows, bool is_nfc, std::vector<Message>& notices)
      : is_nfc_(is_nfc), tokens_(rows), notices_(notices) {
    const Json vocab = files.tokenizer["model"]["vocab"];
    if (vocab.key_count() == 0) vocab.refuse();
    checked_whole(Message("keyInFile", "vocab_size", "config.json"), rows, vocab.key_count(),
                  kMostTokens);
    for (size_t i = 0, count = vocab.key_count(); i < count; ++i) {
      const Json id = vocab.at(i);
      place(id.whole(0, rows - 1), {vocab.key_at(i), kNormal}, id);
    }
    const Json added = files.tokenizer["added_tokens"];
    for (size_t i = 0; i < added.length(); ++i)
      add(added.at(i)["id"].whole(0, kMostTokens), added.at(i));
    const Json more = files.settings["added_tokens_decoder"];
    for (size_t i = 0; i < more.key_count(); ++i)
      add(id_named(more.key_at(i), more.at(i)), more.at(i));
  }

  // Of a key such as "eos_token". Transformers makes each token that one names a special token.
  std::optional<Token> special(const Json& setting) {
    if (!setting.exists()) return std::nullopt;
    const std::string_view text = (setting.is_object() ? setting["content"] : setting).string();
    const auto found = added_.find(text);
    if (found != added_.end()) return found->second;
    note(setting);
    return std::nullopt;
  }

  // Rows that no token owns are named as llama.cpp's converter names them.
  std::vector<ListedToken> with_padding(std::deque<std::string>& names) && {
    for (size_t id = 0; id < tokens_.size(); ++id) {
      if (tokens_[id].type == kUnowned)
        tokens_[id] = {names.emplace_back("[PAD" + std::to_string(id) + "]"), kControl};
    }
    return std::move(tokens_);
  }

 private:
  static constexpr double kUnowned = 0;

  static size_t id_named(std::string_view digits, const Json& token) {
    size_t id = 0;
    for (const char digit : digits) {
      id = id * 10 + static_cast<size_t>(digit - '0');
      if (digit < '0' || digit > '9' || id > kMostTokens) token.refuse();
    }
    return id;
  }

  void place(size_t id, ListedToken token, const Json& source) {
    ListedToken& listed = tokens_[id];
    if (listed.type != kUnowned && listed.spelling != token.spelling)
      gguf::damaged(Message("sharedId", source.path(), gguf::quoted(listed.spelling)));
    listed = token;
  }

  void add(size_t id, const Json& token) {
    const std::string_view text = token["content"].string();
    const bool is_special = token["special"].flag(false);
    if (id >= tokens_.size()) {
      // Often a padding token, which was added without a row of the embedding.
      note(token["content"]);
      return;
    }
    place(id, {text, is_special ? kControl : kUserDefined}, token);
    added_[text] = static_cast<Token>(id);
    for (const std::string_view key : {"lstrip", "rstrip", "single_word"}) {
      if (token[key].flag(false)) note(token[key]);
    }
    // Added tokens are found before a text is normalised.
    const bool is_ascii = std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; });
    if (is_nfc_ && !is_special && !is_ascii && token["normalized"].flag(false))
      note(token["normalized"]);
  }

  // A file may say the same of hundreds of tokens.
  void note(const Json& setting) {
    constexpr size_t kMostNotices = 3;
    if (notices_.size() < kMostNotices) notices_.push_back(setting.ignored());
  }

  bool is_nfc_;
  std::vector<ListedToken> tokens_;
  std::map<std::string_view, Token> added_;
  std::vector<Message>& notices_;
};

// Transformers 5 builds the pipeline of some classes itself, whatever tokenizer.json says.
bool follows_file(std::string_view name, const ListedSubwords& listed) {
  if (name.ends_with("Fast")) name.remove_suffix(4);
  const bool is_qwen = listed.pre_tokenizer == PreTokenizer::kQwen2;
  if (name == "Qwen2Tokenizer") return is_qwen && listed.is_nfc;
  if (name == "GPT2Tokenizer") return !is_qwen && !listed.is_nfc;
  return name.empty() || name == "PreTrainedTokenizer" || name == "TokenizersBackend";
}

void note_settings(const TokenizerFiles& files, const ListedSubwords& listed, bool has_start,
                   std::vector<Message>& notices) {
  const auto note_if = [&](bool is_ignored, const Json& setting) {
    if (is_ignored) notices.push_back(setting.ignored());
  };
  const Json& settings = files.settings;
  note_if(!follows_file(settings["tokenizer_class"].string(""), listed),
          settings["tokenizer_class"]);
  // Transformers 5 goes by the post-processor alone, and 4 did not.
  note_if(settings["add_bos_token"].flag(has_start) != has_start, settings["add_bos_token"]);
  for (const std::string_view key : {"add_eos_token", "clean_up_tokenization_spaces"})
    note_if(settings[key].flag(false), settings[key]);
  const Json decoder = files.tokenizer["decoder"]["type"];
  note_if(decoder.string("") != "ByteLevel", decoder);
  const Json unknown = files.tokenizer["model"]["unk_token"];
  note_if(unknown.exists(), unknown);
}

}  // namespace

Vocabulary read_tokenizer(const TokenizerFiles& files, size_t token_rows) {
  const Json& tokenizer = files.tokenizer;
  const Json& settings = files.settings;
  check_bpe(tokenizer["model"]);
  settings["add_prefix_space"].require_flag(false);
  const Json merges = tokenizer["model"]["merges"];
  if (!merges.exists()) merges.refuse();
  // The merges' reader keeps the names that the vocabulary has no file for.
  const auto names = std::make_shared<std::deque<std::string>>();
  ListedSubwords listed{.merge_count = checked_whole(Message("lengthInModel", "merges"),
                                                     merges.length(), 0, kMostMerges),
                        .merge_at = [merges, names](size_t i) { return merge_of(merges.at(i)); },
                        .pre_tokenizer = read_pre_tokenizer(tokenizer["pre_tokenizer"]),
                        .is_nfc = asks_for_nfc(tokenizer["normalizer"]),
                        .ends = read_ids(files.generation, "eos_token_id", token_rows),
                        .chat_template = chat_template_of(files)};

  std::vector<Token> openers = read_ids(files.generation, "bos_token_id", token_rows);
  if (openers.empty()) openers = listed.ends;
  if (!openers.empty()) listed.empty_text_token = openers.front();

  std::vector<Message> notices;
  TokenLister lister(files, token_rows, listed.is_nfc, notices);
  listed.bos = lister.special(settings["bos_token"]);
  listed.eos = lister.special(settings["eos_token"]);
  for (const std::string_view key :
       {"unk_token", "pad_token", "sep_token", "cls_token", "mask_token"})
    lister.special(settings[key]);
  for (const std::string_view key : {"additional_special_tokens", "extra_special_tokens"}) {
    const Json more = settings[key];
    const size_t count = more.is_object() ? more.key_count() : more.length();
    for (size_t i = 0; i < count; ++i) lister.special(more.at(i));
  }
  listed.tokens = std::move(lister).with_padding(*names);
  const std::optional<size_t> start = read_start(tokenizer["post_processor"], token_rows);
  if (start) listed.start = static_cast<Token>(*start);
  note_settings(files, listed, start.has_value(), notices);

  Vocabulary vocabulary = read_subwords(std::move(listed));
  if (start) vocabulary.start_with(*start);
  vocabulary.notices = std::move(notices);
  return vocabulary;
}

}  // namespace tokenstep::hub
