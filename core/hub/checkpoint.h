#pragma once

#include "hub/config.h"
#include "hub/safetensors.h"

namespace tokenstep::hub {

// Matches the tensors of one safetensors file, or of its shards, to those that config.json calls
// for. The model must stay where it is until they have come.
class Checkpoint {
 public:
  // Throws if the weights would take too much memory even as 16-bit floats.
  Checkpoint(Model& model, Config config, Precision precision);
  Checkpoint(const Checkpoint&) = delete;
  Checkpoint& operator=(const Checkpoint&) = delete;

  // Takes the names of all its tensors, before any header. Throws if one is lacking, or strays.
  void check_names(std::span<const std::string_view> names);

  void expect(const Safetensors& file, std::span<const Safetensors::Entry> entries,
              gguf::RowStream& stream);

  // Throws unless every tensor has come.
  void finish();

 private:
  // Null for a tensor that the model does without.
  [[nodiscard]] Destination* destination_of(std::string_view name);
  [[noreturn]] void refuse_lack(const Destination& destination) const;

  Config config_;
  AwaitedWeights weights_;
  std::map<std::string_view, Destination*> by_name_;
  // A tied model may hold its embedding twice. The copy is not kept, only compared by a hash.
  bool has_copy_ = false;
  uint64_t embedding_hash_ = 0;
  uint64_t copy_hash_ = 0;
};

}  // namespace tokenstep::hub
