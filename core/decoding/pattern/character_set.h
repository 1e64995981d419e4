#pragma once

#include <vector>

namespace tokenstep {

inline constexpr char32_t kLastCharacter = 0x10FFFF;

// Code points, as sorted ranges that do not touch.
class CharacterSet {
 public:
  CharacterSet() = default;
  CharacterSet(char32_t first, char32_t last) : ranges_{{first, last}} {}

  void add(char32_t first, char32_t last);
  void add(const CharacterSet& other);

  [[nodiscard]] CharacterSet complement() const;
  [[nodiscard]] CharacterSet within(const CharacterSet& other) const;
  [[nodiscard]] bool has_any_of(char32_t first, char32_t last) const;
  [[nodiscard]] bool empty() const { return ranges_.empty(); }

 private:
  struct Range {
    char32_t first;
    char32_t last;
  };

  // The first range that ends at or after the character.
  [[nodiscard]] std::vector<Range>::const_iterator reaching(char32_t character) const;

  std::vector<Range> ranges_;
};

}  // namespace tokenstep
