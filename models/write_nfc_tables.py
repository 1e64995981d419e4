"""Writes core/text/nfc_tables.h from the normalizers of Hugging Face's tokenizers.

They know Unicode 9. Python's later tables give the details, which Unicode never changes, and the
normalizers say which characters count. Saved runs depend on the file as it is.

Usage: write_nfc_tables.py > core/text/nfc_tables.h
"""

import unicodedata
from itertools import groupby, pairwise

from tokenizers import normalizers

NFC, NFD = normalizers.NFC(), normalizers.NFD()
LOWEST_MARK, HIGHEST_MARK = "\u0334", "\u0345"

HEADER = """// Written by models/write_nfc_tables.py: Unicode 9, as in Hugging Face's tokenizers.
#pragma once

#include <array>
#include <cstdint>

namespace tokenstep {{

// Every code point in order, as runs of one combining class: the length times 256, plus the class.
{classes}

// The characters that decompose, Hangul aside, in order. In this list and the next two, a number is
// the step from the one before. Each is a code point times two, plus 1 if NFC composes it again.
{wholes}

// The first part of each, which may decompose further.
{firsts}

// The second part, or 0.
{seconds}

}}  // namespace tokenstep"""


def array(kind: str, name: str, numbers: list[int]) -> str:
    return f"inline constexpr std::array<{kind}, {len(numbers)}> {name}{{{str(numbers)[1:-1]}}};"


def steps(name: str, numbers: list[int]) -> str:
    return array("int32_t", name, [after - before for before, after in pairwise([0, *numbers])])


def combining_class(character: str) -> int:
    """A mark that the normalizer does not know keeps the two around it from changing places."""
    if not (known := unicodedata.combining(character)):
        return 0
    text = HIGHEST_MARK + character + LOWEST_MARK
    return known if NFD.normalize_str(text) == unicodedata.normalize("NFD", text) else 0


def parts_of(character: str) -> list[int]:
    parts = unicodedata.decomposition(character)
    if not parts or parts.startswith("<") or NFD.normalize_str(character) == character:
        return []
    return [int(part, 16) for part in parts.split()]


def main() -> None:
    characters = [chr(code) for code in range(0x110000)]
    classes = groupby(map(combining_class, characters))
    runs = [256 * len(list(run)) + value for value, run in classes]
    parts = {each: [*found, 0] for each in characters if (found := parts_of(each))}
    wholes = [2 * ord(each) + (NFC.normalize_str(each) == each) for each in parts]
    print(
        HEADER.format(
            classes=array("uint32_t", "kCombiningClassRuns", runs),
            wholes=steps("kWholeSteps", wholes),
            firsts=steps("kFirstPartSteps", [each[0] for each in parts.values()]),
            seconds=steps("kSecondPartSteps", [each[1] for each in parts.values()]),
        )
    )


if __name__ == "__main__":
    main()
