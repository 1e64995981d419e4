#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <span>
#include <vector>

namespace tokenstep {

// A value for every code point, from runs: each is its length times `values`, plus its value.
class RunTable {
 public:
  RunTable(std::span<const uint32_t> runs, uint32_t values) : values_(values) {
    uint32_t start = 0;
    for (const uint32_t run : runs) {
      starts_.push_back(start * values + run % values);
      start += run / values;
    }
  }

  uint32_t operator[](char32_t character) const {
    return *std::prev(std::ranges::lower_bound(starts_, (character + 1) * values_)) & (values_ - 1);
  }

 private:
  uint32_t values_;               // A power of two.
  std::vector<uint32_t> starts_;  // As the runs, with the first code point for the length.
};

}  // namespace tokenstep
