#pragma once

#include <optional>

#include "text/jinja/value.h"

namespace tokenstep::jinja {

struct Rendered {
  std::u32string text;
  bool has_date = false;
  std::optional<std::u32string> failed_tag;
};

// `variables` has each name, and then its value.
Rendered render(Text source, Values variables, Heap& heap);

}  // namespace tokenstep::jinja
