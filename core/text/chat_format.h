#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/token.h"

// ChatML, the format of SmolLM2 and Qwen: each turn is a start token, a role on a line of its own,
// the text, an end token and a line break.
namespace tokenstep {

inline constexpr std::string_view kTurnStart = "<|im_start|>";
inline constexpr std::string_view kTurnEnd = "<|im_end|>";

struct ChatFormat {
  Token start;
  Token end;
  std::optional<std::u16string> system;  // What the template says when the caller says nothing.
};

// Recognises a Jinja template by its markers, as llama.cpp does without Jinja. Nothing for a
// template of another format.
std::optional<ChatFormat> chat_format_of(std::string_view jinja, std::optional<Token> start,
                                         std::optional<Token> end);

}  // namespace tokenstep
