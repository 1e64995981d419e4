#include "hub/json.h"

#include <rapidjson/document.h>
#include <rapidjson/memorystream.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <new>

#include "model/refusal.h"

namespace tokenstep::hub {
namespace {

// Qwen's tokenizer.json has about a million keys and values.
constexpr size_t kMostValues = 1U << 21U;
constexpr size_t kDeepestJson = 32;
// RapidJSON cannot stop within a value, so the parser keeps this far behind what has come.
constexpr size_t kLongestValue = 1U << 19U;

// RapidJSON's own would go on with a null pointer.
struct Heap : rapidjson::CrtAllocator {
  static void* Malloc(size_t size) { return Realloc(nullptr, 0, size); }
  static void* Realloc(void* old, size_t /*old_size*/, size_t size) {
    void* const block = std::realloc(old, std::max<size_t>(size, 1));
    if (block == nullptr) throw std::bad_alloc();
    return block;
  }
};

using Utf8 = rapidjson::UTF8<>;
using Document = rapidjson::GenericDocument<Utf8, rapidjson::MemoryPoolAllocator<Heap>, Heap>;
using Value = Document::ValueType;

// Builds a document in which each number is a double.
// NOLINTBEGIN(clang-analyzer-core.*): it misreads RapidJSON's stack while that is empty.
struct Builder {
  bool Null() { return document.Null(); }
  bool Bool(bool value) { return document.Bool(value); }
  bool Int(int value) { return Double(value); }
  bool Uint(unsigned value) { return Double(value); }
  bool Int64(int64_t value) { return Double(static_cast<double>(value)); }
  bool Uint64(uint64_t value) { return Double(static_cast<double>(value)); }
  bool Double(double value) { return document.Double(value); }
  bool String(const char* text, unsigned length, bool /*copy*/) {
    return document.String(text, length, true);
  }
  bool Key(const char* text, unsigned length, bool copy) { return String(text, length, copy); }
  static bool RawNumber(const char* /*text*/, unsigned /*length*/, bool /*copy*/) { return false; }
  bool StartObject() {
    ++depth;
    return document.StartObject();
  }
  bool StartArray() {
    ++depth;
    return document.StartArray();
  }
  bool EndObject(unsigned count) {
    --depth;
    return document.EndObject(count);
  }
  bool EndArray(unsigned count) {
    --depth;
    return document.EndArray(count);
  }

  Document document;
  size_t depth = 0;
};
// NOLINTEND(clang-analyzer-core.*)

std::string_view text_of(const Value& value) {
  return {value.GetString(), value.GetStringLength()};
}

// Puts the keys that lead to the target before `path`.
bool find_path(const Value& value, const Value& target, std::string& path) {
  if (&value == &target) return true;
  for (unsigned i = 0; value.IsArray() && i < value.Size(); ++i) {
    if (!find_path(value[i], target, path)) continue;
    path.insert(0, "[" + spell(i) + "]");
    return true;
  }
  if (!value.IsObject()) return false;
  for (const auto& member : value.GetObject()) {
    if (!find_path(member.value, target, path)) continue;
    const std::string key = gguf::quoted(text_of(member.name));
    path.insert(0, "." + key.substr(1, key.size() - 2));
    return true;
  }
  return false;
}

// The header names a value without RapidJSON's templates.
const Value& value_of(const void* node) { return *static_cast<const Value*>(node); }

}  // namespace

void damaged(std::string_view file, const Message& reason) {
  throw InputError(Message("fileDamaged", file, reason));
}

class JsonFile::Parser {
 public:
  Parser(std::string_view name, size_t most_megabytes)
      : name_(name), most_megabytes_(most_megabytes) {
    reader_.IterativeParseInit();
  }

  void feed(Bytes bytes) {
    size_ += bytes.size();
    if (size_ > most_megabytes_ << 20U) damaged(name_, Message("largerThan", most_megabytes_));
    unread_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    // Waiting for twice the margin keeps small pieces from moving it each time.
    if (unread_.size() > 2 * kLongestValue) parse(false);
  }

  void finish() {
    parse(true);
    unread_ = std::string();
    const auto is_built = [](Document& /*document*/) { return true; };
    if (!builder_.document.Populate(is_built).IsObject()) damaged(name_, Message("notJson", 1));
  }

  [[nodiscard]] const Value& root() const { return builder_.document; }

 private:
  void parse(bool is_whole) {
    std::string_view rest = unread_;
    // Notepad writes one.
    if (values_ == 0 && rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);
    while (!reader_.IterativeParseComplete() && (is_whole || rest.size() > kLongestValue))
      rest.remove_prefix(parse_value(rest));
    if (reader_.IterativeParseComplete()) {
      const size_t stray = rest.find_first_not_of(" \t\r\n");
      if (stray != std::string_view::npos) refuse_at(rest.substr(stray));
      rest = rest.substr(rest.size());
    }
    line_ = line_of(rest);
    unread_.erase(0, unread_.size() - rest.size());
  }

  // Gives how many bytes it took.
  size_t parse_value(std::string_view text) {
    constexpr unsigned kFlags = rapidjson::kParseValidateEncodingFlag |
                                rapidjson::kParseNanAndInfFlag | rapidjson::kParseStopWhenDoneFlag;
    const std::string_view window = text.substr(0, kLongestValue);
    rapidjson::MemoryStream stream(window.data(), window.size());
    const bool is_sound = reader_.IterativeParseNext<kFlags>(stream, builder_);
    if (++values_ > kMostValues || builder_.depth > kDeepestJson || stream.Tell() == kLongestValue)
      damaged(name_, Message("tooIntricate"));
    if (!is_sound && stream.Tell() == text.size()) damaged(name_, Message("endsEarly"));
    if (!is_sound) refuse_at(text.substr(stream.Tell()));
    return stream.Tell();
  }

  [[nodiscard]] size_t line_of(std::string_view rest) const {
    const std::string_view passed(unread_.data(), unread_.size() - rest.size());
    return line_ + static_cast<size_t>(std::ranges::count(passed, '\n'));
  }

  [[noreturn]] void refuse_at(std::string_view rest) const {
    damaged(name_, Message("notJson", line_of(rest)));
  }

  std::string_view name_;
  size_t most_megabytes_;
  rapidjson::GenericReader<Utf8, Utf8, Heap> reader_;
  Builder builder_;
  std::string unread_;
  size_t line_ = 1;  // Where that starts.
  uint64_t size_ = 0;
  size_t values_ = 0;
};

JsonFile::JsonFile(std::string name, size_t most_megabytes)
    : name_(std::move(name)), parser_(std::make_unique<Parser>(name_, most_megabytes)) {}

JsonFile::~JsonFile() = default;

void JsonFile::feed(Bytes bytes) { parser_->feed(bytes); }

void JsonFile::finish() { parser_->finish(); }

Json JsonFile::root() const { return {*this, &parser_->root()}; }

bool Json::exists() const { return missing_key_.empty() && !value_of(node_).IsNull(); }
bool Json::is_number() const { return exists() && value_of(node_).IsNumber(); }
bool Json::is_string() const { return exists() && value_of(node_).IsString(); }
bool Json::is_list() const { return exists() && value_of(node_).IsArray(); }
bool Json::is_object() const { return exists() && value_of(node_).IsObject(); }

void Json::require(bool is_right_type) const {
  if (is_right_type) return;
  const std::string key = '"' + path() + '"';
  if (!exists()) throw InputError(Message("fileLacksKey", file_->name(), key));
  damaged(file_->name(), Message("wrongType", key));
}

double Json::number(std::optional<double> fallback) const {
  if (fallback && !exists()) return *fallback;
  require(is_number());
  return value_of(node_).GetDouble();
}

size_t Json::whole(size_t least, size_t most) const {
  const double given = number();
  const bool is_within = given >= static_cast<double>(least) && given <= static_cast<double>(most);
  if (is_within && given == std::floor(given)) return static_cast<size_t>(given);
  tokenstep::refuse(Message("keyInFile", path(), file_->name()),
                    Message("wholeFromTo", least, most), given);
}

bool Json::flag(bool fallback) const {
  if (!exists()) return fallback;
  require(value_of(node_).IsBool());
  return value_of(node_).GetBool();
}

std::string_view Json::string(std::optional<std::string_view> fallback) const {
  if (fallback && !exists()) return *fallback;
  require(is_string());
  return text_of(value_of(node_));
}

Json Json::operator[](std::string_view key) const {
  if (!missing_key_.empty()) return *this;
  for (size_t i = key_count(); i > 0; --i) {
    if (key_at(i - 1) == key) return at(i - 1);
  }
  return {*file_, node_, key};
}

size_t Json::length() const {
  if (!exists()) return 0;
  require(is_list());
  return value_of(node_).Size();
}

size_t Json::key_count() const {
  if (!exists()) return 0;
  require(is_object());
  return value_of(node_).MemberCount();
}

Json Json::at(size_t index) const {
  const Value& value = value_of(node_);
  const auto place = static_cast<ptrdiff_t>(index);
  return {*file_, value.IsArray() ? &value.Begin()[place] : &value.MemberBegin()[place].value};
}

std::string_view Json::key_at(size_t index) const {
  return text_of(value_of(node_).MemberBegin()[static_cast<ptrdiff_t>(index)].name);
}

std::string Json::path() const {
  std::string path = missing_key_.empty() ? "" : "." + std::string(missing_key_);
  find_path(value_of(file_->root().node_), value_of(node_), path);
  return path.erase(0, 1);
}

std::string Json::spelled() const {
  if (!exists()) return "null";
  if (is_number()) return spell(number());
  if (is_string()) return gguf::quoted(string());
  if (is_list()) return "[...]";
  if (is_object()) return "{...}";
  return flag(false) ? "true" : "false";
}

void Json::refuse() const {
  cannot_run(Message("unsupportedInFile", file_->name(), path(), spelled()));
}

void Json::require_flag(bool neutral) const {
  if (flag(neutral) != neutral) refuse();
}

void Json::require_number(double neutral) const {
  if (number(neutral) != neutral) refuse();
}

void Json::require_string(std::string_view neutral) const {
  if (string(neutral) != neutral) refuse();
}

Message Json::ignored() const {
  return Message("settingIgnored", file_->name(), path(), spelled());
}

}  // namespace tokenstep::hub
