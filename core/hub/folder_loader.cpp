#include "hub/folder_loader.h"

#include <algorithm>
#include <set>
#include <utility>

#include "hub/tokenizer_files.h"

namespace tokenstep::hub {
namespace {

constexpr size_t kTellingBytes = 64;
constexpr size_t kLargestTemplate = 1U << 20U;
constexpr size_t kMostShards = 256;

// A template may start with "<" too, and so may the length of a safetensors header.
bool is_web_page(std::string_view start) {
  const auto holds = [&](std::string_view text) {
    return start.find(text) != std::string_view::npos;
  };
  return gguf::is_html(start) && (holds("<!") || holds("html") || holds("HTML")) &&
         !holds({"\0", 1});
}

// The caller adds it to an address or a path, so it must not lead out of the folder.
bool is_shard_name(std::string_view name) {
  const auto is_plain = [](char each) {
    return (each >= 'a' && each <= 'z') || (each >= 'A' && each <= 'Z') ||
           (each >= '0' && each <= '9') || each == '-' || each == '_' || each == '.';
  };
  return name.size() < 256 && name.ends_with(".safetensors") && std::ranges::all_of(name, is_plain);
}

}  // namespace

FolderLoader::FolderLoader(std::string_view name, Precision precision)
    : precision_(precision),
      files_{{Part::kConfig, {texts_->config.name(), true, true}},
             {Part::kGeneration, {texts_->generation.name(), false, false}},
             {Part::kTokenizerSettings, {texts_->settings.name(), false, false}},
             {Part::kChatTemplate, {"chat_template.jinja", false, false}},
             {Part::kTokenizer, {texts_->tokenizer.name(), true, true}},
             {Part::kWeights, {"model.safetensors", false, true}}} {
  model_.name = name;
}

std::optional<WantedFile> FolderLoader::wanted() const {
  if (files_.empty()) return std::nullopt;
  return files_.front().wanted;
}

const FolderLoader::File& FolderLoader::current() const {
  if (files_.empty()) throw std::logic_error("No file is wanted.");
  return files_.front();
}

JsonFile* FolderLoader::json_of(Part part) {
  switch (part) {
    case Part::kConfig: return &texts_->config;
    case Part::kGeneration: return &texts_->generation;
    case Part::kTokenizerSettings: return &texts_->settings;
    case Part::kTokenizer: return &texts_->tokenizer;
    case Part::kIndex: return index_.get();
    default: return nullptr;
  }
}

void FolderLoader::feed(Bytes bytes) {
  if (!has_started_) {
    const Bytes first = bytes.first(std::min(bytes.size(), kTellingBytes - start_.size()));
    start_.insert(start_.end(), first.begin(), first.end());
    if (start_.size() < kTellingBytes) return;
    check_start();
    bytes = bytes.subspan(first.size());
  }
  pass_on(bytes);
}

void FolderLoader::check_start() {
  const auto& [part, wanted] = current();
  const std::string start(start_.begin(), start_.end());
  const bool holds_weights = part == Part::kWeights || part == Part::kShard;
  if (gguf::is_lfs_pointer(start)) throw InputError(Message("fileIsPointer", wanted.file));
  if (start.empty() && part != Part::kChatTemplate)
    throw InputError(Message("fileEmpty", wanted.file));
  if (start.starts_with("\xFF\xFE") && !holds_weights)
    throw InputError(Message("fileNotUtf8", wanted.file));
  if (is_web_page(start)) throw InputError(Message("fileIsPage", wanted.file));
  if (holds_weights) open_weights();
  has_started_ = true;
  pass_on(std::exchange(start_, {}));
}

void FolderLoader::pass_on(Bytes bytes) {
  const auto& [part, wanted] = current();
  if (JsonFile* const json = json_of(part)) {
    json->feed(bytes);
  } else if (part == Part::kChatTemplate) {
    std::string& text = texts_->chat_template;
    if (text.size() + bytes.size() > kLargestTemplate)
      damaged(wanted.file, Message("largerThan", kLargestTemplate >> 20U));
    text.append(bytes.begin(), bytes.end());
  } else {
    read_more_vocabulary();
    weights_->feed(bytes);
  }
}

void FolderLoader::end_file() {
  if (!has_started_) check_start();
  const Part part = current().part;
  if (JsonFile* const json = json_of(part)) json->finish();
  if (weights_) weights_->finish();
  weights_.reset();
  has_started_ = false;
  files_.pop_front();
  if (part == Part::kConfig) read_config();
  if (part == Part::kTokenizer) read_vocabulary();
  if (part == Part::kIndex) read_index();
}

void FolderLoader::skip_file() {
  if (has_started_ || !start_.empty()) throw std::logic_error("The file has begun.");
  const auto& [part, wanted] = current();
  if (part == Part::kConfig) throw InputError(Message("folderLacksConfig"));
  if (part == Part::kTokenizer) throw InputError(Message("folderLacksTokenizer"));
  if (part == Part::kIndex) throw InputError(Message("folderLacksWeights"));
  if (part == Part::kShard) throw InputError(Message("folderLacksShard", wanted.file));
  if (part == Part::kWeights) {
    index_ = std::make_unique<JsonFile>("model.safetensors.index.json");
    files_.push_back({Part::kIndex, {index_->name(), true, false}});
  }
  files_.pop_front();
}

Model FolderLoader::finish() {
  if (!files_.empty()) throw std::logic_error("A file is still wanted.");
  while (texts_) read_more_vocabulary();
  checkpoint_->finish();
  return std::move(model_);
}

void FolderLoader::read_config() {
  Config config = hub::read_config(texts_->config.root());
  model_.shape = config.shape;
  checkpoint_ = std::make_unique<Checkpoint>(model_, std::move(config), precision_);
}

void FolderLoader::read_vocabulary() {
  const JsonFile& generation =
      texts_->generation.root().exists() ? texts_->generation : texts_->config;
  const TokenizerFiles files{texts_->tokenizer.root(), generation.root(), texts_->settings.root(),
                             texts_->chat_template};
  read_more_ = read_tokenizer(files, model_.shape.token_rows).hand_to(model_);
  if (const auto notice = notice_of_sampling(generation)) model_.notices.push_back(*notice);
}

void FolderLoader::read_more_vocabulary() {
  if (!texts_ || !read_more_(model_)) return;
  read_more_ = nullptr;
  texts_.reset();
}

void FolderLoader::read_index() {
  const Json places = index_->root()["weight_map"];
  std::vector<std::string_view> names;
  std::set<std::string_view> shards;
  for (size_t i = 0; i < places.key_count(); ++i) {
    names.push_back(places.key_at(i));
    if (!is_shard_name(places.at(i).string())) places.at(i).refuse();
    shards.insert(places.at(i).string());
  }
  checked_whole(Message("modelShardCount"), shards.size(), 1, kMostShards);
  checkpoint_->check_names(names);
  for (const std::string_view shard : shards)
    files_.push_back({Part::kShard, {std::string(shard), true, true}});
  index_.reset();
}

void FolderLoader::open_weights() {
  const auto on_header = [this](std::span<const Safetensors::Entry> entries,
                                gguf::RowStream& stream) {
    if (current().part == Part::kWeights) {
      std::vector<std::string_view> names;
      for (const Safetensors::Entry& entry : entries) names.push_back(entry.name);
      checkpoint_->check_names(names);
    }
    checkpoint_->expect(*weights_, entries, stream);
  };
  weights_ = std::make_unique<Safetensors>(current().wanted.file, on_header);
}

}  // namespace tokenstep::hub
