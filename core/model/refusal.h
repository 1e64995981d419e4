#pragma once

#include <string>

#include "base/error.h"
#include "gguf/gguf.h"

// For a file that is sound, but asks for something that the engine does not do.
namespace tokenstep {

[[noreturn]] inline void cannot_run(const std::string& reason) {
  throw InputError("This model cannot be run: " + reason + ".");
}

[[noreturn]] inline void refuse_key(const std::string& key, const std::string& value) {
  cannot_run("it sets " + key + " to " + value + ", which is not supported");
}

// Refuses a key that is there with any other value.
inline void require_neutral(const gguf::File& file, const std::string& key, double neutral) {
  const double value = file.number(key, neutral);
  if (value != neutral) refuse_key(key, spell(value));
}

inline void require_neutral_flag(const gguf::File& file, const std::string& key, bool neutral) {
  if (file.flag(key, neutral) != neutral) refuse_key(key, neutral ? "false" : "true");
}

}  // namespace tokenstep
