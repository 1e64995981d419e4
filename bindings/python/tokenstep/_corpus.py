"""A text to count or train on."""

import re
import unicodedata

from ._built.catalogue import LONGEST_CORPUS
from ._checks import in_utf16, refuse
from ._messages import failure, message


def _checked_units(text: str) -> bytes:
    if len(text) > LONGEST_CORPUS or len(units := in_utf16(text)) > 2 * LONGEST_CORPUS:
        raise failure("corpusTooLong", "text", limit=LONGEST_CORPUS)
    return units


def clean_corpus(text: object) -> bytes:
    """As UTF-16, and the same however it was saved. The twin of web/engine/corpus.ts."""
    if not isinstance(text, str):
        refuse("text", message("anyString"), text)
    whole = _checked_units(text).decode("utf-16-le", "replace")
    lines = re.sub(r"\r{1,2}\n|\r", "\n", whole.replace("\ufeff", ""))
    return _checked_units(unicodedata.normalize("NFC", lines))
