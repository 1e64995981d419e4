#include "hub/checkpoint.h"

#include <algorithm>
#include <set>

#include "model/refusal.h"

namespace tokenstep::hub {
namespace {

constexpr std::string_view kOutput = "lm_head.weight";

// Older Transformers stored masks and rotary frequencies, which newer ones compute and never read.
bool is_computed(std::string_view name) {
  return name.ends_with(".attn.bias") || name.ends_with(".attn.masked_bias") ||
         name.ends_with("rotary_emb.inv_freq");
}

void add_to_hash(uint64_t& hash, Bytes row) {
  const std::string_view bytes(reinterpret_cast<const char*>(row.data()), row.size());
  hash = hash * 1099511628211U + std::hash<std::string_view>()(bytes);
}

}  // namespace

Checkpoint::Checkpoint(Model& model, Config config, Precision precision)
    : config_(std::move(config)),
      weights_(model, config_.architecture, *config_.names, !config_.is_tied, precision) {
  weights_.check_memory();
  for (Destination& each : weights_.all()) by_name_[each.name] = &each;
}

void Checkpoint::check_names(std::span<const std::string_view> names) {
  std::set<const Destination*> named;
  for (const std::string_view name : names) named.insert(destination_of(name));
  Destination& embedding = weights_.all().front();
  if (config_.is_tied && std::ranges::find(names, kOutput) != names.end()) {
    // Of two tied tensors, a file may keep either.
    has_copy_ = !named.insert(&embedding).second;
    if (!has_copy_) by_name_[kOutput] = &embedding;
  }
  for (const Destination& each : weights_.all()) {
    if (!named.contains(&each)) refuse_lack(each);
  }
  if (has_copy_) {
    embedding.receiver = [this, receive = std::move(embedding.receiver)](const gguf::Tensor& tensor,
                                                                         size_t row, Bytes bytes) {
      add_to_hash(embedding_hash_, bytes);
      receive(tensor, row, bytes);
    };
  }
}

void Checkpoint::expect(const Safetensors& file, std::span<const Safetensors::Entry> entries,
                        gguf::RowStream& stream) {
  for (const Safetensors::Entry& entry : entries) {
    if (Destination* const destination = destination_of(entry.name)) {
      if (destination->format != nullptr)
        gguf::damaged(Message("appearsTwice", gguf::quoted(entry.name)));
      weights_.expect(*destination, file.tensor_of(entry, destination->rows, destination->columns),
                      stream);
    } else if (entry.name == kOutput) {
      stream.expect(file.tensor_of(entry, config_.shape.token_rows, config_.shape.width),
                    [this](const gguf::Tensor& /*tensor*/, size_t /*row*/, Bytes bytes) {
                      add_to_hash(copy_hash_, bytes);
                    });
    }
  }
  weights_.check_memory();
}

void Checkpoint::finish() {
  for (const Destination& each : weights_.all()) {
    if (each.format == nullptr) refuse_lack(each);
  }
  // Transformers 4 would use the one, and 5 the other.
  if (embedding_hash_ != copy_hash_) cannot_run(Message("tiedDiffer"));
}

Destination* Checkpoint::destination_of(std::string_view name) {
  const auto found =
      by_name_.find(name.substr(name.starts_with(config_.prefix) ? config_.prefix.size() : 0));
  if (found != by_name_.end()) return found->second;
  if (name != kOutput && !is_computed(name)) refuse_tensor(name, config_.architecture.title);
  return nullptr;
}

void Checkpoint::refuse_lack(const Destination& destination) const {
  const std::string prefix(destination.name == kOutput ? "" : config_.prefix);
  throw InputError(Message("modelLacksTensor", gguf::quoted(prefix + destination.name)));
}

}  // namespace tokenstep::hub
