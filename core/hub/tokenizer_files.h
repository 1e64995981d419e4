#pragma once

#include "hub/json.h"
#include "model/vocabulary.h"

namespace tokenstep::hub {

struct TokenizerFiles {
  Json tokenizer;
  Json generation;                 // generation_config.json, or else config.json.
  Json settings;                   // tokenizer_config.json, if there is one.
  std::string_view chat_template;  // chat_template.jinja, likewise.
};

// Each setting that changes Transformers' ids is applied, or named in a notice or a refusal. The
// files must last until the vocabulary has all been read.
Vocabulary read_tokenizer(const TokenizerFiles& files, size_t token_rows);

}  // namespace tokenstep::hub
