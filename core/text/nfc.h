#pragma once

#include "text/placed_text.h"

namespace tokenstep {

// Unicode's Normalization Form C, in linear time. A composed character has the offset of its first
// part, and marks that change places leave their offsets behind.
PlacedText to_nfc(const PlacedText& text);

}  // namespace tokenstep
