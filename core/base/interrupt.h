#pragma once

namespace tokenstep {

// A host that can be interrupted sets this, and throws from it. Long work calls it between its
// pieces, where no cache is half written, so every engine stays usable.
inline void (*interrupt_check)() = nullptr;

}  // namespace tokenstep
