#pragma once

#include "gguf/byte_reader.h"
#include "training/curve.h"
#include "training/optimizer.h"
#include "training/schedule.h"

// A training's state as bytes, so that it can go on after a reload.
namespace tokenstep {

// A hash that tells trainings apart.
uint64_t identity_of(const TrainSettings& settings, std::u32string_view characters,
                     std::span<const Token> text);

// A few megabytes at most, with a checksum of its own. It is empty past the last.
std::vector<uint8_t> saved_piece(size_t index, uint64_t identity, const Optimizer::State& state,
                                 const Curve& curve);

// Throws InputError, and changes nothing, unless these are all the pieces of this identity.
void restore_training(Bytes saved, uint64_t identity, Optimizer::State& state, Curve& curve);

}  // namespace tokenstep
