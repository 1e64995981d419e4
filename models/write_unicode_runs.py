"""Writes core/text/unicode_runs.h from the regular expressions of Hugging Face's tokenizers.

Other categories would give other tokens, so saved runs depend on the file as it is.

Usage: write_unicode_runs.py > core/text/unicode_runs.h
"""

from itertools import groupby

from tokenizers import Regex, pre_tokenizers

PATTERNS = {1: r"\p{L}+", 2: r"\p{N}+", 3: r"\s+"}
SURROGATES = range(0xD800, 0xE000)

HEADER = """// Written by models/write_unicode_runs.py: Unicode 16, as in Hugging Face's tokenizers.
#pragma once

#include <array>
#include <cstdint>

namespace tokenstep {{

// Every code point in order, as runs of one Category: the length times four, plus the category.
inline constexpr std::array<uint32_t, {count}> kUnicodeRuns{{{runs}}};

}}  // namespace tokenstep"""


def main() -> None:
    text = "".join("?" if code in SURROGATES else chr(code) for code in range(0x110000))
    categories = [0] * len(text)
    for category, pattern in PATTERNS.items():
        matches = pre_tokenizers.Split(Regex(pattern), "removed", invert=True)
        for _, (start, end) in matches.pre_tokenize_str(text):
            categories[start:end] = [category] * (end - start)
    runs = [4 * len(list(run)) + category for category, run in groupby(categories)]
    print(HEADER.format(count=len(runs), runs=", ".join(map(str, runs))))


if __name__ == "__main__":
    main()
