#pragma once

#include <string>

#include "base/error.h"
#include "gguf/gguf.h"

// For a file that is sound, but asks for something that the engine does not do.
namespace tokenstep {

[[noreturn]] inline void cannot_run(const Message& reason) {
  throw InputError(Message("modelCannotRun", reason));
}

[[noreturn]] inline void refuse_key(const std::string& key, const MessageValue& value) {
  cannot_run(Message("unsupportedKey", key, value));
}

// To ignore a bias or an expert would give wrong logits without a word.
[[noreturn]] inline void refuse_tensor(std::string_view name, std::string_view layout) {
  cannot_run(Message("strayTensor", gguf::quoted(name), layout));
}

// Refuses a key that is there with any other value.
inline void require_neutral(const gguf::File& file, const std::string& key, double neutral) {
  const double value = file.number(key, neutral);
  if (value != neutral) refuse_key(key, value);
}

inline void require_neutral_flag(const gguf::File& file, const std::string& key, bool neutral) {
  if (file.flag(key, neutral) != neutral) refuse_key(key, neutral ? "false" : "true");
}

}  // namespace tokenstep
