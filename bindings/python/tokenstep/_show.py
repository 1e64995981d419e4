"""The way in to the widget. Importing anywidget takes a while, so it waits for the first call."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Unpack

from numpy.typing import ArrayLike

from ._built.catalogue import Settings

if TYPE_CHECKING:
    from .widget import TokenStep


def show(
    logits: ArrayLike | None = None,
    tokens: Iterable[str] | None = None,
    *,
    model: str | os.PathLike[str] | None = None,
    record: str | os.PathLike[str] | dict[str, Any] | None = None,
    **settings: Unpack[Settings],
) -> "TokenStep":
    """The widget, for a notebook. Its settings are the element's attributes, in snake case.

    With `logits`, one row from NumPy or PyTorch, it samples those. `tokens` names them by id, and
    may be a Transformers tokenizer. `model` is a GGUF file's path or address.
    """
    from .widget import TokenStep

    return TokenStep(logits, tokens, model, record, settings)
