"""Count models: what follows each ending in a text."""

import hashlib
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _core, results
from ._built.catalogue import MOST_PLACES, ROOM_IN_RECORD
from ._checks import check_ids, check_index, check_prompt, in_utf16
from ._corpus import clean_corpus
from ._given import given
from ._records import Json
from .engine import Engine, Prompt

Unit = Literal["character", "word"]
Smoothing = float | Literal["interpolated"]


@dataclass(frozen=True)
class Counts:
    """A count model's settings, and what in its text its numbers come from."""

    unit: Unit
    context: int
    smoothing: Smoothing
    length: int
    """How many tokens the text has."""
    _engine: _core.Engine = field(repr=False)
    _vocabulary: int = field(repr=False)
    _text: str = field(repr=False)
    _text_sha256: str = field(repr=False)

    def with_(
        self, *, context: int | None = None, smoothing: Smoothing | None = None
    ) -> "CountEngine":
        """An engine for the same text, at once. A setting that is left out stays as it is."""
        context = self.context if context is None else context
        smoothing = self.smoothing if smoothing is None else smoothing
        core = _core.with_settings(self._engine, given(context), given(smoothing))
        return CountEngine(core, self.unit, context, smoothing, self._text, self._text_sha256)

    def followers(self, prompt: Prompt) -> results.Followers:
        return results.Followers(*_core.followers(self._engine, self._prompt(prompt)))

    def places(self, prompt: Prompt, token: int, most: int) -> list[results.Place]:
        """The first places in the text where the token with that id follows the prompt's ending."""
        sizes = (
            check_index("id", token, self._vocabulary - 1),
            check_index("most", most, MOST_PLACES),
        )
        return [
            results.Place(*each)
            for each in _core.places(self._engine, self._prompt(prompt), *sizes)
        ]

    def copied(self, written: Prompt) -> results.Copied:
        """Which of these tokens, such as those of a run, are copied from the text."""
        passage, marks, share = _core.copied(self._engine, self._prompt(written))
        return results.Copied(passage, marks.view(np.bool_), share)

    def texts_after(self, prompt: Prompt, ids: ArrayLike) -> list[str]:
        """What each token of a run adds to the text before it: a word brings its space."""
        checked = check_ids("ids", ids, self._vocabulary)
        return _core.texts_after(self._engine, self._prompt(prompt), checked)

    def _prompt(self, prompt: Prompt) -> bytes | results.Ids:
        return check_prompt(prompt, self._vocabulary)


class CountEngine(Engine):
    """An engine whose probabilities are counts; `count` makes one."""

    def __init__(
        self,
        core: _core.Engine,
        unit: Unit,
        context: int,
        smoothing: Smoothing,
        text: str,
        text_sha256: str,
    ) -> None:
        super().__init__(core, "")
        digest = hashlib.sha256(f"{self.model.name}\n{text_sha256}".encode()).hexdigest()
        self.model = replace(self.model, sha256=digest)
        sizes = _core.corpus_length(core), core, len(self.vocabulary)
        self.counts = Counts(unit, context, smoothing, *sizes, text, text_sha256)

    def _source(self) -> Json:
        counts = self.counts
        smoothing = (
            counts.smoothing if isinstance(counts.smoothing, str) else float(counts.smoothing)
        )
        return {
            "kind": "counts",
            "corpus": {"name": "", "sha256": counts._text_sha256},
            **{"unit": counts.unit, "context": int(counts.context), "smoothing": smoothing},
        }

    def _corpora(self) -> Json | None:
        text = self.counts._text
        is_held = len(in_utf16(text)) <= 2 * ROOM_IN_RECORD
        return {self.counts._text_sha256: {"text": text}} if is_held else None


def count(
    text: str, *, unit: Unit = "character", context: int = 3, smoothing: Smoothing = 0
) -> CountEngine:
    """An engine that goes by what follows the prompt's last `context` tokens in the text."""
    units = clean_corpus(text)
    core = _core.count(units, given(unit), given(context), given(smoothing))
    clean = units.decode("utf-16-le")
    text_sha256 = hashlib.sha256(clean.encode()).hexdigest()
    return CountEngine(core, unit, context, smoothing, clean, text_sha256)
