#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tokenstep {

// Characters, each with its offset in the text as it was typed. The offsets never fall.
struct PlacedText {
  std::u32string characters;
  std::vector<uint32_t> offsets;

  [[nodiscard]] size_t size() const { return characters.size(); }

  void add(char32_t character, size_t offset) {
    characters += character;
    offsets.push_back(static_cast<uint32_t>(offset));
  }

  void resize(size_t size) {
    characters.resize(size);
    offsets.resize(size);
  }
};

}  // namespace tokenstep
