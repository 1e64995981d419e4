"""Writes core/text/unicode_runs.h from the regular expressions of Hugging Face's tokenizers.

Other categories would give other tokens, so saved runs depend on the file as it is.

Usage: write_unicode_runs.py > core/text/unicode_runs.h
"""

from itertools import groupby

from tokenizers import Regex, pre_tokenizers

CATEGORIES = {1: r"\p{L}+", 2: r"\p{N}+", 3: r"\s+"}
MARK_AND_HAN = {1: r"\p{M}+", 2: r"\p{Han}+"}
SURROGATES = range(0xD800, 0xE000)

HEADER = """// Written by models/write_unicode_runs.py: Unicode 16, as in Hugging Face's tokenizers.
#pragma once

#include <array>
#include <cstdint>

namespace tokenstep {{

// Every code point in order, as runs of one Category: the length times four, plus the category.
{categories}

// Likewise, with 1 for a mark and 2 for a Han character.
{mark_and_han}

}}  // namespace tokenstep"""


def table(name: str, patterns: dict[int, str]) -> str:
    text = "".join("?" if code in SURROGATES else chr(code) for code in range(0x110000))
    categories = [0] * len(text)
    for category, pattern in patterns.items():
        matches = pre_tokenizers.Split(Regex(pattern), "removed", invert=True)
        for _, (start, end) in matches.pre_tokenize_str(text):
            categories[start:end] = [category] * (end - start)
    runs = [4 * len(list(run)) + category for category, run in groupby(categories)]
    return f"inline constexpr std::array<uint32_t, {len(runs)}> {name}{{{str(runs)[1:-1]}}};"


def main() -> None:
    categories = table("kUnicodeRuns", CATEGORIES)
    print(HEADER.format(categories=categories, mark_and_han=table("kMarkAndHanRuns", MARK_AND_HAN)))


if __name__ == "__main__":
    main()
