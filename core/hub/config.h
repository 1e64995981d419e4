#pragma once

#include "hub/json.h"
#include "model/weights.h"

namespace tokenstep::hub {

// What config.json says of the network.
struct Config {
  Architecture architecture;
  Shape shape;
  const TensorNames* names;
  std::string_view prefix;  // Before each of those names but the output's. A file may leave it out.
  bool is_tied;             // Whether the embedding is also the output matrix.
};

// Each key that changes Transformers' logits is applied, or refused by name.
Config read_config(const Json& config);

// These two take generation_config.json, or config.json where there is none. This one reads a key
// such as "eos_token_id", which has one id or a list.
std::vector<Token> read_ids(const Json& generation, std::string_view key, size_t token_rows);
// Lists the settings that Transformers' `generate` would apply, since here the caller chooses them.
std::optional<Message> notice_of_sampling(const JsonFile& generation);

}  // namespace tokenstep::hub
