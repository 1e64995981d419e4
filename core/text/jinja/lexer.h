#pragma once

#include "text/jinja/value.h"

namespace tokenstep::jinja {

struct Lexeme {
  // A word is a name, a keyword or a sign.
  enum class Type : uint8_t { kOutput, kPrint, kTag, kWord, kString, kNumber, kClose, kEnd };

  Type type;
  Text text;  // A string's is between its quotes, with its escapes.
};

// With Transformers' trim_blocks and lstrip_blocks. It refuses nothing, and kEnd comes last.
std::vector<Lexeme> lex(Text source);

// A string's characters, as Python reads them.
std::u32string unescaped(Text string);

}  // namespace tokenstep::jinja
