#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "gguf/byte_reader.h"

namespace tokenstep::hub {

[[noreturn]] void damaged(std::string_view file, const Message& reason);

class JsonFile;

// A value in a JsonFile, which must outlive it. A key that is null or missing gives one that does
// not exist. Reading it as another type throws InputError, which names the file and the key.
class Json {
 public:
  [[nodiscard]] bool exists() const;
  [[nodiscard]] bool is_number() const;
  [[nodiscard]] bool is_string() const;
  [[nodiscard]] bool is_list() const;
  [[nodiscard]] bool is_object() const;

  // One without a fallback is required.
  [[nodiscard]] double number(std::optional<double> fallback = {}) const;
  [[nodiscard]] size_t whole(size_t least, size_t most) const;
  [[nodiscard]] bool flag(bool fallback) const;
  [[nodiscard]] std::string_view string(std::optional<std::string_view> fallback = {}) const;

  // As in Python, the last of two equal keys counts. The key must outlive what this gives.
  [[nodiscard]] Json operator[](std::string_view key) const;
  // These two count nothing in a value that does not exist.
  [[nodiscard]] size_t length() const;
  [[nodiscard]] size_t key_count() const;
  // An item of a list, or the value of an object's key.
  [[nodiscard]] Json at(size_t index) const;
  [[nodiscard]] std::string_view key_at(size_t index) const;

  // Such as "rope_scaling.type". It searches the file, so it is for messages.
  [[nodiscard]] std::string path() const;
  // Short, and safe for a message.
  [[nodiscard]] std::string spelled() const;

  [[noreturn]] void refuse() const;
  // These refuse a value that is there and differs.
  void require_flag(bool neutral) const;
  void require_number(double neutral) const;
  void require_string(std::string_view neutral) const;
  // A notice that this setting is not applied.
  [[nodiscard]] Message ignored() const;

 private:
  friend class JsonFile;

  Json(const JsonFile& file, const void* node, std::string_view missing_key = {})
      : file_(&file), node_(node), missing_key_(missing_key) {}

  void require(bool is_right_type) const;

  const JsonFile* file_;
  const void* node_;  // Of a missing key, what lacks it.
  std::string_view missing_key_;
};

// A JSON object, which is parsed as it arrives so that no call takes long.
class JsonFile {
 public:
  explicit JsonFile(std::string name, size_t most_megabytes = 4);
  JsonFile(const JsonFile&) = delete;
  JsonFile& operator=(const JsonFile&) = delete;
  ~JsonFile();

  void feed(Bytes bytes);
  void finish();

  [[nodiscard]] const std::string& name() const { return name_; }
  // It does not exist until the file is finished.
  [[nodiscard]] Json root() const;

 private:
  class Parser;

  std::string name_;
  std::unique_ptr<Parser> parser_;
};

}  // namespace tokenstep::hub
