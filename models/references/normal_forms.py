"""What the NFC of Hugging Face's tokenizers makes of texts."""

import hashlib
import random
import unicodedata
from itertools import chain
from typing import Any

from tokenizers import normalizers

NFC = normalizers.NFC()
# No later character is a mark or decomposes.
RANGES = (range(0xD800), range(0xE000, 0x20000), range(0x20000, 0x30000))
ATOMS = (
    *"aeosuA <=\u0300\u0301\u0302\u0307\u0308\u0323\u0327\u0328\u031b\u0334\u0338\u0344\u0345",
    *"\u00e9\u1ea1\u1e69\u01d6\u212b\u03b1\u1f82\u0915\u093c\u0958\u0b47\u0b3e\u0b57\u0f71\u0f73",
    *"\u1100\u1112\u1113\u1161\u1175\u11a7\u11a8\u11c2\u11c3\uac00\uac01\ud788\u304b\u3099",
    *"\u0dd9\u0dcf\u0dca\u1dfa\U0001d15e\U0001d165\U00011099\U000110ba\U0002f800",
)


def digest(*texts: str) -> str:
    return hashlib.sha256("".join(map(NFC.normalize_str, texts)).encode()).hexdigest()


def record() -> dict[str, Any]:
    chance = random.Random(1)
    mixes = ["".join(chance.choices(ATOMS, k=8)) for _ in range(400)]
    wholes = "".join(
        each
        for each in map(chr, chain(*RANGES))
        if unicodedata.decomposition(each) and unicodedata.normalize("NFD", each) != each
    )
    syllables = "".join(map(chr, range(0xAC00, 0xD7A4)))
    return {
        "mixes": [[text, NFC.normalize_str(text)] for text in mixes],
        "wholes": wholes,
        "decomposed": digest(unicodedata.normalize("NFD", wholes + syllables)),
        "betweenMarks": digest(
            *("".join(f"\u0345{code:c}\u0334" for code in each) for each in RANGES)
        ),
    }
