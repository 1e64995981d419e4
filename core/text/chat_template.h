#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/message.h"

namespace tokenstep {

// Whether a model is to think before it answers. Nothing leaves that to its template.
using Thinking = std::optional<bool>;

// A model's Jinja template, run as Transformers runs it for one question.
class ChatTemplate {
 public:
  struct Source {
    std::string_view jinja;               // Empty if the model has none.
    std::optional<std::string> bos, eos;  // Their spellings.
    bool has_chatml_tokens;
  };

  struct Asked {
    std::u32string text;  // What came from the question is marked with jinja::kTyped.
    std::vector<Message> notices;
  };

  ChatTemplate() = default;
  explicit ChatTemplate(const Source& source);

  [[nodiscard]] bool is_usable() const { return !frame_.empty(); }
  [[nodiscard]] bool has_thinking() const { return has_thinking_; }
  // Why there is no chat, or what of the template is not applied.
  [[nodiscard]] const std::vector<Message>& notices() const { return notices_; }

  // Throws InputError unless it is usable.
  [[nodiscard]] Asked ask(std::u32string question, Thinking thinking) const;

 private:
  // A fault is its only notice, and leaves no text.
  [[nodiscard]] Asked run(std::u32string_view question, Thinking thinking) const;

  std::u32string jinja_;  // Empty if it cannot be run.
  std::optional<std::u32string> bos_, eos_;
  // What it makes of a question of one character. That stands in where the template fails.
  std::u32string frame_;
  bool has_thinking_ = false;
  std::vector<Message> notices_;
};

}  // namespace tokenstep
